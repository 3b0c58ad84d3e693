import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ...service.config import UsageError, configure
from ...service.core.pairing import Pairing
from ...service.errors import ServiceError
from ...service.paths import as_meant
from ...service.storage.existing import ReadOnlyDatabase
from ...service.storage.store import Store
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
    log = _log(folder, world)
    if retreat is not None:
        past = _find(log, retreat, folder)
        if output:
            _write(past, as_meant(output))
        if as_json:
            print(json.dumps(past.as_json() | {"story": past.story(), "encounter": past.encounter()}))
        elif output:
            print(safe(f"Wrote {output}. To play it again: {typed(f'resolve {quoted(as_meant(output))}')}"))
        else:
            show(breakdown(past))
    elif as_json:
        for past in log:
            print(json.dumps(past.as_json()))
    elif log:
        show(listing(log))
        print(f"\nTo see one in full: {safe(typed('history ID', folder))}")
    else:
        print("No retreat has been played yet.")


def _log(folder: Path, world: str | None) -> list[Past]:
    """Newest first."""
    with closing(ReadOnlyDatabase(folder)) as database:
        titles = Pairing(database).worlds()
        wanted = list(titles) if world is None else [find_world(titles, world, folder)]
        log = [
            Past(each, titles[each], retreat) for each in wanted for retreat in Store(database, each).log()
        ]
    return sorted(log, key=lambda past: past.retreat.time, reverse=True)


def _find(log: list[Past], start: str, folder: Path) -> Past:
    found = [past for past in log if past.retreat.id.startswith(start.strip().lower())]
    if not found:
        raise ServiceError(
            f'No retreat has an id that starts with "{start}". To list them: {typed("history", folder)}'
        )
    if len(found) > 1:
        ids = ", ".join(past.retreat.id for past in found[:5])
        raise ServiceError(f'{len(found)} ids start with "{start}", such as {ids}. Type more of it.')
    return found[0]


def _write(past: Past, file: Path) -> None:
    encounter = past.encounter()
    if encounter is None:
        raise ServiceError("That group check is unfinished, or nobody rolled, so there is nothing to replay.")
    try:
        with file.open("x", encoding="utf-8") as stream:
            print(json.dumps(encounter, indent=2, ensure_ascii=False), file=stream)
    except FileExistsError:
        raise ServiceError(f"{file} already exists. Pick another name, or delete it first.") from None
    except OSError as error:
        raise ServiceError(f"{file} cannot be written: {error.strerror}.") from None
