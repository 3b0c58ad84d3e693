import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from cyclopts import CycloptsError, Parameter

from ...hub.errors import ServiceError
from ...hub.storage.database import Database
from ...hub.storage.drafts import write_whole
from ...hub.storage.existing_database import reading
from ...hub.storage.store import Store
from ...server.config import default_data_dir
from ...server.pairing import PairedBrowsers
from ...server.paths import as_meant
from ...table.state.retreat import Retreat
from ..arguments.options import DataDir
from ..arguments.worlds import find_world
from ..console.invocation import quoted, typed
from ..console.terminal import show, tell
from ..reports.history import breakdown, listing
from ..reports.past_retreat import Past


def history(
    retreat: Annotated[
        str | None, Parameter(help="A retreat's id, or the start of it, to show that one in full.")
    ] = None,
    /,
    *,
    world: Annotated[
        str | None, Parameter(metavar="NAME", help="Only this world, by its title or id.")
    ] = None,
    as_json: Annotated[
        bool, Parameter(name="--json", help="Print one JSON object for each retreat.", negative=())
    ] = False,
    output: Annotated[
        Path | None, Parameter(metavar="FILE", help="Write the retreat as an encounter file, for resolve.")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    if output and retreat is None:
        raise CycloptsError("--output needs a retreat's id. Leave it out to list them.")
    folder = data_dir or default_data_dir()
    with reading(folder) as database:
        titles = PairedBrowsers(database).worlds()
        worlds = titles if world is None else [find_world(titles, world, folder)]
        if retreat is None:
            log = [Past(each, titles[each], one) for each in worlds for one in Store(database, each).log()]
            _list(sorted(log, key=lambda past: past.retreat.time, reverse=True), folder, as_json=as_json)
            return
        its_world, found = _find(database, worlds, retreat, folder)
    past = Past(its_world, titles[its_world], found)
    if output:
        _write(past, as_meant(output))
    if as_json:
        print(json.dumps(past.as_json() | {"story": past.story(), "encounter": past.encounter()}))
    elif output:
        tell(f"Wrote {output}. To play it again: {typed(f'resolve {quoted(as_meant(output))}')}")
    else:
        show(breakdown(past))


def _list(log: list[Past], folder: Path, *, as_json: bool) -> None:
    if as_json:
        for past in log:
            print(json.dumps(past.as_json()))
    elif log:
        show(listing(log))
        tell("", f"To see one in full: {typed('history ID', folder)}")
    else:
        print("No retreat has been played yet.")


def _find(database: Database, worlds: Iterable[str], start: str, folder: Path) -> tuple[str, Retreat]:
    """Finds the one retreat whose id has that start. Returns its world's id with it."""
    wanted = start.strip().lower()
    found = [(world, id_) for world in worlds for id_ in Store(database, world).ids_starting(wanted)]
    if len(found) > 1:
        ids = ", ".join(id_ for _, id_ in found[:5])
        raise ServiceError(f'{len(found)} ids start with "{start}", such as {ids}. Type more of it.')
    for world, id_ in found:
        if retreat := Store(database, world).retreat(id_):
            return world, retreat
    raise ServiceError(
        f'No retreat has an id that starts with "{start}". To list them: {typed("history", folder)}'
    )


def _write(past: Past, file: Path) -> None:
    encounter = past.encounter()
    if encounter is None:
        raise ServiceError("That group check is unfinished, or nobody rolled, so there is nothing to replay.")
    write_whole(file, f"{json.dumps(encounter, indent=2, ensure_ascii=False)}\n".encode())
