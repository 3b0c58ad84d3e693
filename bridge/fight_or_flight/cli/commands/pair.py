from contextlib import closing
from typing import Annotated

from cyclopts import Parameter

from ...hub.storage.database import Database
from ...hub.storage.existing_database import open_existing
from ...hub.storage.file import DatabaseFile
from ...server.config import default_data_dir
from ...server.pairing import PairedBrowsers
from ..arguments.options import DataDir
from ..arguments.worlds import find_world
from ..console.service_window import code_line
from ..console.terminal import complain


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
    folder = data_dir or default_data_dir()
    fresh = not DatabaseFile(folder).exists()
    with closing(open_existing(folder) if world or name else Database(folder)) as database:
        pairing = PairedBrowsers(database)
        print(code_line(pairing, find_world(pairing.worlds(), name, folder) if world or name else None))
    if fresh:
        complain(f"No service has used {folder} yet. The code works only for one with that data folder.")
