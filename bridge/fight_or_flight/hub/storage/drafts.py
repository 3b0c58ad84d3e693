"""A file is written under another name until it is whole, so a full disk or a kill leaves no part of it."""

import errno
import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import ServiceError

_PREFIX = ".fight-or-flight-draft-"


@contextmanager
def draft_in(folder: Path, mode: int = 0o600) -> Iterator[Path]:
    """Gives an empty file, which is gone afterwards unless it was put in place."""
    draft = folder / f"{_PREFIX}{secrets.token_hex(6)}"
    draft.touch(mode, exist_ok=False)
    try:
        yield draft
    finally:
        clear_drafts(folder, draft.name)


def clear_drafts(folder: Path, start: str = _PREFIX) -> None:
    """Deletes the drafts, and any side files that SQLite made for them."""
    for file in folder.glob(f"{start}*"):
        with suppress(OSError):
            file.unlink()


def put_in_place(draft: Path, target: Path, *, replace: bool = False) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    if not replace and os.path.lexists(target):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target))
    draft.replace(target)
    with suppress(OSError):  # Windows cannot open a folder, and some file systems cannot flush one
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def writing(target: Path) -> Iterator[None]:
    """Words a failure to write a file that the user named."""
    try:
        yield
    except FileExistsError:
        raise ServiceError(f"{target} already exists. Pick another name, or delete it first.") from None
    except FileNotFoundError:
        raise ServiceError(f"{target} cannot be written: its folder does not exist.") from None
    except (OSError, sqlite3.Error) as error:
        raise ServiceError(f"{target} cannot be written: {getattr(error, 'strerror', error)}.") from None


def write_whole(target: Path, content: bytes, *, replace: bool = False, mode: int = 0o666) -> None:
    with writing(target), draft_in(target.parent, mode) as draft:
        draft.write_bytes(content)
        put_in_place(draft, target, replace=replace)
