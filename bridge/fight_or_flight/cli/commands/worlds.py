from ...hub.storage.existing import reading
from ...server.config import configure
from ...server.pairing import PairedBrowsers
from ..arguments.options import DataDir
from ..arguments.worlds import no_world
from ..console.terminal import local_time, safe


def worlds(*, data_dir: DataDir = None) -> None:
    folder = configure(data_dir=data_dir).data_dir
    with reading(folder) as database:
        pairing = PairedBrowsers(database)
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
