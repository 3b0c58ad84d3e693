import json
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ...hub.errors import ServiceError
from ...hub.storage.database import Database
from ...hub.storage.drafts import write_whole
from ...hub.storage.existing import reading
from ...hub.storage.lookup import retreats_starting
from ...hub.storage.store import Store
from ...server.config import UsageError, configure
from ...server.pairing import PairedBrowsers
from ...server.paths import as_meant
from ..arguments.options import DataDir
from ..arguments.worlds import find_world
from ..console.invocation import quoted, typed
from ..console.terminal import safe, show
from ..reports.history import breakdown, listing
from ..reports.past import Past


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
        raise UsageError("--output needs a retreat's id. Leave it out to list them.")
    folder = configure(data_dir=data_dir).data_dir
    if retreat is not None:
        past = _find(folder, world, retreat)
        if output:
            _write(past, as_meant(output))
        if as_json:
            print(json.dumps(past.as_json() | {"story": past.story(), "encounter": past.encounter()}))
        elif output:
            print(safe(f"Wrote {output}. To play it again: {typed(f'resolve {quoted(as_meant(output))}')}"))
        else:
            show(breakdown(past))
    elif as_json:
        for past in _log(folder, world):
            print(json.dumps(past.as_json()))
    elif log := _log(folder, world):
        show(listing(log))
        print(f"\nTo see one in full: {safe(typed('history ID', folder))}")
    else:
        print("No retreat has been played yet.")


def _titles(database: Database, world: str | None, folder: Path) -> dict[str, str]:
    """By id, of the world that was named or else of all."""
    titles = PairedBrowsers(database).worlds()
    wanted = titles if world is None else [find_world(titles, world, folder)]
    return {each: titles[each] for each in wanted}


def _log(folder: Path, world: str | None) -> list[Past]:
    """Newest first."""
    with reading(folder) as database:
        log = [
            Past(each, title, retreat)
            for each, title in _titles(database, world, folder).items()
            for retreat in Store(database, each).log()
        ]
    return sorted(log, key=lambda past: past.retreat.time, reverse=True)


def _find(folder: Path, world: str | None, start: str) -> Past:
    with reading(folder) as database:
        titles = _titles(database, world, folder)
        found = retreats_starting(database, titles, start.strip().lower())
        if len(found) > 1:
            ids = ", ".join(each.id for each in found[:5])
            raise ServiceError(f'{len(found)} ids start with "{start}", such as {ids}. Type more of it.')
        if found and (retreat := Store(database, found[0].world).retreat(found[0].id)):
            return Past(found[0].world, titles[found[0].world], retreat)
    raise ServiceError(
        f'No retreat has an id that starts with "{start}". To list them: {typed("history", folder)}'
    )


def _write(past: Past, file: Path) -> None:
    encounter = past.encounter()
    if encounter is None:
        raise ServiceError("That group check is unfinished, or nobody rolled, so there is nothing to replay.")
    try:
        write_whole(file, f"{json.dumps(encounter, indent=2, ensure_ascii=False)}\n".encode())
    except FileExistsError:
        raise ServiceError(f"{file} already exists. Pick another name, or delete it first.") from None
    except OSError as error:
        raise ServiceError(f"{file} cannot be written: {error.strerror}.") from None
