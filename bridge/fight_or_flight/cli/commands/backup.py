import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ...service.config import configure
from ...service.errors import ServiceError
from ...service.paths import as_meant
from ...service.storage.database import FILE_NAME
from ...service.storage.existing import ReadOnlyDatabase
from ...service.storage.folder import LOCK_NAME, RECORD_NAME
from ..arguments.options import DataDir
from ..console.terminal import safe

_LIVE_NAMES = {LOCK_NAME, RECORD_NAME, *(FILE_NAME + side for side in ("", "-wal", "-shm", "-journal"))}


def backup(
    file: Annotated[Path, Parameter(help="The file to write. It must not exist yet.")],
    /,
    *,
    data_dir: DataDir = None,
) -> None:
    folder, target = configure(data_dir=data_dir).data_dir, as_meant(file)
    with closing(ReadOnlyDatabase(folder)) as database:
        database.check()
        try:
            if target.is_dir():
                raise ServiceError(f"{target} is a folder. Name a file, such as {target / 'backup.sqlite3'}")
            if target.name.lower() in _LIVE_NAMES and target.parent.samefile(folder):
                raise ServiceError(f"{target} belongs to the live database. Pick another name.")
            _copy(database.connection, target)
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


def _copy(source: sqlite3.Connection, target: Path) -> None:
    """Under another name until it is whole. `mkstemp` makes it for its owner alone."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=".backup-")
    os.close(handle)
    draft = Path(name)
    try:
        with closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, with no -wal to go with it
        target.touch(0o600, exist_ok=False)  # claims the name, since a rename would replace a file
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
