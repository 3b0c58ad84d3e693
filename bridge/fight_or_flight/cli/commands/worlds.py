from ...hub.storage.existing_database import reading
from ...server.config import default_data_dir
from ...server.pairing import PairedBrowsers
from ..arguments.options import DataDir
from ..arguments.worlds import no_world
from ..console.terminal import local_time, tell


def worlds(*, data_dir: DataDir = None) -> None:
    folder = data_dir or default_data_dir()
    with reading(folder) as database:
        pairing = PairedBrowsers(database)
        titles, browsers = pairing.worlds(), pairing.browsers()
    if not titles:
        tell(no_world(folder))
    for world, title in titles.items():
        lines = [
            f"  Browser {each.id}: {each.label or 'unnamed'}, paired {local_time(each.paired)}"
            for each in browsers
            if each.world == world
        ]
        tell(
            f"{title or 'Untitled'}  (id {world})", *lines or ["  No browser is paired. Its history is kept."]
        )
