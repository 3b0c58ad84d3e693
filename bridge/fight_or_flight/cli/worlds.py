from contextlib import closing

from ..service.config import configure
from ..service.existing import ReadOnlyDatabase
from ..service.pairing import Pairing
from .options import DataDir
from .terminal import local_time, safe
from .worlds_named import NO_WORLD


def worlds(*, data_dir: DataDir = None) -> None:
    with closing(ReadOnlyDatabase(configure(data_dir=data_dir).data_dir)) as database:
        pairing = Pairing(database)
        titles, browsers = pairing.worlds(), pairing.browsers()
    if not titles:
        print(NO_WORLD)
    for world, title in titles.items():
        print(f"{safe(title or 'Untitled')}  (id {world})")
        lines = [
            f"Browser {each.id}: {safe(each.label or 'unnamed')}, paired {local_time(each.paired)}"
            for each in browsers
            if each.world == world
        ]
        for line in lines or ["No browser is paired. Its history is kept."]:
            print(f"  {line}")
