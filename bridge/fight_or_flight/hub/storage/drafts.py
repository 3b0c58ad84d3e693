"""A file is written under another name until it is whole, so a full disk or a kill leaves no part of it."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = ".fight-or-flight-draft-"


@contextmanager
def draft_in(folder: Path, mode: int = 0o600) -> Iterator[Path]:
    """An empty file, which is gone afterwards unless it was put in place."""
    draft = folder / f"{_PREFIX}{secrets.token_hex(6)}"
    draft.touch(mode, exist_ok=False)
    try:
        yield draft
    finally:
        clear_drafts(folder, draft.name)


def clear_drafts(folder: Path, start: str = _PREFIX) -> None:
    """With the side files that SQLite gave them."""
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


def write_whole(target: Path, content: bytes, *, replace: bool = False, mode: int = 0o666) -> None:
    with draft_in(target.parent, mode) as draft:
        draft.write_bytes(content)
        put_in_place(draft, target, replace=replace)
