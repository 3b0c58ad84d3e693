"""Writing a backup, and restoring one. A restore only reads the backup, and keeps what it replaces."""

import shutil
import sqlite3
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from .copies import write_copy
from .drafts import draft_in, put_in_place, writing
from .errors import StorageError, check_pages, failure, kind, unusable
from .existing_database import existing_file
from .file import FILE_NAME, SIDE_FILES
from .folder import RECORD_NAME
from .lock import LOCK_NAME, locked
from .schema import migrate, stored_version

_DAMAGE = {"SQLITE_CORRUPT", "SQLITE_NOTADB"}
_LIVE_NAMES = {LOCK_NAME, RECORD_NAME, *(FILE_NAME + side for side in ("", *SIDE_FILES))}


def write_backup(folder: Path, target: Path) -> None:
    source = existing_file(folder)
    with closing(source.read()) as connection, writing(target):
        check_pages(connection, source.path)
        if target.is_dir():
            raise StorageError(f"{target} is a folder. Name a file, such as {target / 'backup.sqlite3'}")
        if target.name.lower() in _LIVE_NAMES and target.parent.samefile(folder):
            raise StorageError(f"{target} belongs to the live database. Pick another name.")
        with draft_in(target.parent) as draft:
            write_copy(connection, draft)
            put_in_place(draft, target)


def restore_backup(backup: Path, folder: Path) -> Path | None:
    """Returns the folder that now holds the replaced database, if there was one."""
    database = folder / FILE_NAME
    if not backup.is_file():
        raise StorageError(f"There is no file {backup}. Name one that the backup command wrote.")
    if database.exists() and backup.samefile(database):
        raise StorageError(f"{backup} is the live database. Name a backup of it.")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (
            locked(folder, "Stop it, and restore again."),
            TemporaryDirectory(prefix=".restoring-", dir=folder) as scratch,
        ):
            return _swap_in(_checked_copy(backup, Path(scratch)), database)
    except OSError as error:
        if error.filename and Path(error.filename).is_relative_to(folder):
            raise unusable(folder, error) from None
        raise StorageError(f"{backup} cannot be copied: {error.strerror}. Nothing was changed.") from None


def _checked_copy(backup: Path, scratch: Path) -> Path:
    """SQLite may write to a file that it opens, so it is only ever given a copy of the backup."""
    raw, checked = scratch / "raw", scratch / "checked"
    shutil.copyfile(backup, raw)
    with suppress(FileNotFoundError):
        # A database that an earlier restore set aside may have its newest retreats in a -wal.
        shutil.copyfile(f"{backup}-wal", f"{raw}-wal")
    checked.touch(0o600)
    try:
        with closing(sqlite3.connect(raw, isolation_level=None)) as copy:
            if _is_whole(copy, raw, str(backup)):
                write_copy(copy, checked)
                # This trial proves that the service can open it. The restored file keeps its version.
                migrate(copy, str(backup))
                return checked
    except sqlite3.Error as error:
        if kind(error) not in _DAMAGE:
            raise failure(backup, error) from None
    raise StorageError(f"{backup} is damaged, or is not a backup. Nothing was changed.")


def _is_whole(copy: sqlite3.Connection, file: Path, name: str) -> bool:
    [(page,)] = copy.execute("PRAGMA page_size")
    return (
        stored_version(copy, name) > 0
        and file.stat().st_size % page == 0
        and copy.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    )


def _swap_in(new: Path, database: Path) -> Path | None:
    """The old files are moved without being opened, so a damaged database is kept byte for byte."""
    old = [file for side in ("", *SIDE_FILES) if (file := Path(f"{database}{side}")).exists()]
    if not old:
        put_in_place(new, database)
        return None
    kept = Path(mkdtemp(prefix=f"replaced-{datetime.now():%Y-%m-%d-%H%M}-", dir=database.parent))
    with ExitStack() as undo:
        undo.callback(kept.rmdir)
        for file in old:
            undo.callback(file.rename(kept / file.name).rename, file)
        put_in_place(new, database)
        undo.pop_all()
    return kept
