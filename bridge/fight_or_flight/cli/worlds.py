from contextlib import closing

from ..service.config import configure
from ..service.existing import ReadOnlyDatabase
from ..service.pairing import Pairing
from .options import DataDir
from .terminal import local_time, safe
from .worlds_named import no_world


def worlds(*, data_dir: DataDir = None) -> None:
    folder = configure(data_dir=data_dir).data_dir
    with closing(ReadOnlyDatabase(folder)) as database:
        pairing = Pairing(database)
        titles, browsers = pairing.worlds(), pairing.browsers()
    if not titles:
        print(safe(no_world(folder)))
    for world, title in titles.items():
        print(f"{safe(title or 'Untitled')}  (id {world})")
        lines = [
            f"Browser {each.id}: {safe(each.label or 'unnamed')}, paired {local_time(each.paired)}"
            for each in browsers
            if each.world == world
        ]
        for line in lines or ["No browser is paired. Its history is kept."]:
            print(f"  {line}")
