"""`pair`, `worlds` and `unpair`."""

from contextlib import closing
from typing import Annotated

from cyclopts import CycloptsError, Parameter

from ...hub.errors import ServiceError
from ...hub.storage.database import Database
from ...hub.storage.existing_database import open_existing, reading
from ...hub.storage.file import DatabaseFile
from ...server.config import default_data_dir
from ...server.pairing import PairedBrowsers
from ..arguments.options import DataDir
from ..arguments.worlds import find_world, no_world
from ..console.invocation import quoted, typed
from ..console.service_window import code_line
from ..console.terminal import complain, local_time, tell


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


def unpair(
    world: Annotated[str, Parameter(help="A world's title or id, to unpair all of its browsers.")] = "",
    /,
    *,
    browser: Annotated[
        int | None, Parameter(metavar="NUMBER", help="Unpair only this browser, as worlds numbers it.")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    folder = data_dir or default_data_dir()
    listing = f"To list them: {typed('worlds', folder)}"
    if not world.strip() and browser is None:
        raise CycloptsError("Name a world, or give --browser NUMBER, as the worlds command lists them.")
    with closing(open_existing(folder)) as database:
        pairing = PairedBrowsers(database)
        titles = pairing.worlds()
        found = find_world(titles, world, folder) if world.strip() else None
        if browser is None:
            assert found is not None
            pairing.revoke_world(found)
            what = "every browser"
        else:
            owner = next((each.world for each in pairing.browsers() if each.id == browser), None)
            if owner is None or found not in (None, owner):
                raise ServiceError(
                    f"There is no browser {browser}{' in that world' if found else ''}. {listing}"
                )
            pairing.revoke_browser(browser)
            found, what = owner, f"browser {browser}"
    tell(f"Unpaired {what} of {titles[found] or found}. The world's history is kept.")
    tell(f"To pair again: {typed(f'pair --world {quoted(found)}', folder)}")
