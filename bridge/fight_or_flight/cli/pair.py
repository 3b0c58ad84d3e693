from contextlib import closing
from typing import Annotated

from cyclopts import Parameter

from ..service.config import configure
from ..service.database import Database
from ..service.existing import has_database, open_existing
from ..service.pairing import Pairing
from .codes import code_line
from .options import DataDir
from .terminal import complain
from .worlds_named import find_world


def pair(
    name: Annotated[
        str | None, Parameter(help="With --world: its title or id, if several are paired.")
    ] = None,
    /,
    *,
    world: Annotated[
        bool, Parameter(help="Join another browser to a world that is already paired.", negative=())
    ] = False,
    data_dir: DataDir = None,
) -> None:
    folder = configure(data_dir=data_dir).data_dir
    fresh = not has_database(folder)
    with closing(open_existing(folder) if world or name else Database(folder)) as database:
        pairing = Pairing(database)
        print(code_line(pairing, find_world(pairing.worlds(), name, folder) if world or name else None))
    if fresh:
        complain(f"No service has used {folder} yet. The code works only for one with that data folder.")
