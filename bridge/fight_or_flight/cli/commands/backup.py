import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ...hub.errors import ServiceError
from ...hub.storage.copies import write_copy
from ...hub.storage.drafts import draft_in, put_in_place
from ...hub.storage.existing import existing_file
from ...hub.storage.file import FILE_NAME, SIDE_FILES
from ...hub.storage.folder import RECORD_NAME
from ...hub.storage.lock import LOCK_NAME
from ...server.config import configure
from ...server.paths import as_meant
from ..arguments.options import DataDir
from ..console.terminal import safe

_LIVE_NAMES = {LOCK_NAME, RECORD_NAME, *(FILE_NAME + side for side in ("", *SIDE_FILES))}


def backup(
    file: Annotated[Path, Parameter(help="The file to write. It must not exist yet.")],
    /,
    *,
    data_dir: DataDir = None,
) -> None:
    folder, target = configure(data_dir=data_dir).data_dir, as_meant(file)
    source = existing_file(folder)
    with closing(source.read()) as connection:
        source.check(connection)
        try:
            if target.is_dir():
                raise ServiceError(f"{target} is a folder. Name a file, such as {target / 'backup.sqlite3'}")
            if target.name.lower() in _LIVE_NAMES and target.parent.samefile(folder):
                raise ServiceError(f"{target} belongs to the live database. Pick another name.")
            with draft_in(target.parent) as draft:
                write_copy(connection, draft)
                put_in_place(draft, target)
        except FileExistsError:
            raise ServiceError(f"{target} already exists. Pick another name, or delete it first.") from None
        except FileNotFoundError:
            raise ServiceError(
                f"The folder {target.parent} does not exist. Make it, or pick another."
            ) from None
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", error)
            raise ServiceError(f"{target} cannot be written: {cause}. Pick another place.") from None
    print(f"Wrote {safe(str(target))}. It holds your private notes, so keep it from your players.")
