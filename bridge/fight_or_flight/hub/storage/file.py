"""The database's file and its side files. A file that we cannot use is left as it is."""

import os
import sqlite3
import stat
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from urllib.parse import quote

from .. import limits
from .copies import keep_copy, write_copy
from .drafts import clear_drafts, draft_in, put_in_place
from .errors import StorageError, check_pages, damaged, explained, kind, unusable
from .lock import Occupied, locked
from .schema import MIGRATIONS, migrate, stored_version

FILE_NAME = "fight-or-flight.sqlite3"
SIDE_FILES = ("-wal", "-shm", "-journal")  # SQLite adds these endings to the database's name
_SMALLEST_PAGE = 512  # bytes. SQLite may take a shorter file for a new database, and delete its -wal.
_NO_SIDE_FILES = {"SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY"}


class DatabaseFile:
    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / FILE_NAME
        # SQLite's write-ahead log holds the latest changes, and the -shm file is its index.
        self._wal, self._shm = folder / f"{FILE_NAME}-wal", folder / f"{FILE_NAME}-shm"

    def exists(self) -> bool:
        """Raises if the file is cut short, or if it is gone but its -wal is not."""
        size = self._size(self.path)
        if size is None and self._size(self._wal):
            raise StorageError(
                f"The database {self.path} is missing, but {self._wal.name} is still there and may hold"
                " retreats. Put the database back, or move that file away to start afresh."
            )
        if size is not None and size < _SMALLEST_PAGE:
            raise StorageError(
                f"The database {self.path} is damaged: it is cut short, or is not a database."
                " Restore a backup, or move it away with its -wal and -shm files to start afresh."
            )
        return size is not None

    def open(self) -> sqlite3.Connection:
        """Opens it for writing. It is made if there is none, and migrated if it is old."""
        try:
            with explained(self.path), ExitStack() as on_failure:
                if not self.exists():
                    self._create()
                self._set_modes()
                if self._size(self._wal):
                    # A reader looks first, since closing a writer would fold the -wal into a damaged file.
                    with closing(self.read()) as reader:
                        check_pages(reader, self.path)
                self._opened = self.path.stat()
                connection = on_failure.enter_context(closing(self._connect("mode=rw")))
                old = self._version(connection) < len(MIGRATIONS)
                connection.execute("PRAGMA journal_mode = WAL")
                connection.execute("PRAGMA synchronous = FULL")
                if old:
                    self._migrate(connection)
                on_failure.pop_all()
                return connection
        except OSError as error:
            raise unusable(self.folder, error) from None

    def read(self) -> sqlite3.Connection:
        """Opens it for reading, without migrating it. This works in a read-only folder and on a full disk."""
        with explained(self.path):
            try:
                if self._size(self._wal) is not None:
                    return self._reader("mode=ro")
                if os.access(self.path, os.W_OK):
                    return self._reader("mode=rw")  # Unlike mode=ro, this removes its side files on closing.
            except sqlite3.Error as error:
                if kind(error) not in _NO_SIDE_FILES:
                    raise
            # No side file can be made here, so nobody is writing. We read without locks or an -shm file.
            if self._size(self._wal):
                system = "win32" if sys.platform == "win32" else "unix"
                return self._reader(f"mode=ro&vfs={system}-none", "PRAGMA locking_mode = EXCLUSIVE")
            return self._reader("mode=ro&immutable=1")

    def check_in_place(self) -> None:
        """SQLite would go on writing to a file that has been deleted or replaced, and lose it all."""
        with suppress(OSError):
            if os.path.samestat(self._opened, self.path.stat()):
                return
        raise StorageError(
            f"The database {self.path} was moved, deleted or replaced. Put it back, and restart the service."
        )

    def check_writable(self) -> None:
        if not os.access(self.path, os.W_OK) or not os.access(self.folder, os.W_OK):
            raise StorageError(
                f"The database {self.path} is read-only. Give your user write access to it and its folder."
            )

    def _size(self, file: Path) -> int | None:
        try:
            return file.stat().st_size
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise unusable(self.folder, error) from None

    def _connect(self, options: str) -> sqlite3.Connection:
        address = f"file:{quote(os.fsencode(self.path), safe='')}?{options}"
        return sqlite3.connect(address, uri=True, timeout=limits.LOCK_SECONDS, isolation_level=None)

    def _reader(self, options: str, *settings: str) -> sqlite3.Connection:
        with ExitStack() as on_failure:
            connection = on_failure.enter_context(closing(self._connect(options)))
            for setting in (*settings, "PRAGMA query_only = ON"):
                connection.execute(setting)
            self._version(connection)
            on_failure.pop_all()
            return connection

    def _version(self, connection: sqlite3.Connection) -> int:
        version = stored_version(connection, str(self.path))
        # SQLite reads the missing end of a last page as zeros, and may never notice.
        [(page,)] = connection.execute("PRAGMA page_size")
        if (self._size(self.path) or 0) % page and not self._size(self._wal):
            raise damaged(self.path)
        return version

    def _create(self) -> None:
        """The new file is put in place whole, so an empty one always means damage."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with locked(self.folder, "Its database is gone. Put it back, or stop the service."):
                if self.exists():
                    return
                clear_drafts(self.folder)
                with closing(sqlite3.connect(":memory:")) as new, draft_in(self.folder) as draft:
                    migrate(new, str(self.path))
                    write_copy(new, draft)
                    put_in_place(draft, self.path)
        except Occupied:
            if not self.exists():
                raise

    def _set_modes(self) -> None:
        """Private notes live here, so the files are their owner's alone."""
        self.check_writable()  # For a read-only database, SQLite would make read-only side files.
        for file in (self.path, self._wal, self._shm):
            with suppress(FileNotFoundError):
                mode = stat.S_IMODE(file.stat().st_mode)
                if not mode & stat.S_IWUSR or (os.name == "posix" and mode & 0o077):
                    file.chmod(0o600)

    def _migrate(self, connection: sqlite3.Connection) -> None:
        def back_up(version: int) -> None:
            with closing(self._connect("mode=ro")) as reader:  # SQLite cannot copy from mid-transaction.
                check_pages(reader, self.path)
                keep_copy(reader, self.path, version)

        with locked(self.folder, "Stop it first, since this release has to update the database."):
            clear_drafts(self.folder)
            migrate(connection, str(self.path), back_up)
