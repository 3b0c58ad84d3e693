"""Whole copies of a database: for `backup`, and the one that is kept before a migration."""

import filecmp
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from .drafts import draft_in, put_in_place


def write_copy(source: sqlite3.Connection, file: Path) -> None:
    with closing(sqlite3.connect(file)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # This makes the copy one file, with no -wal.


def keep_copy(source: sqlite3.Connection, beside: Path, version: int) -> None:
    """An earlier copy may hold retreats that this one lacks, so it is never replaced."""
    with draft_in(beside.parent) as draft:
        write_copy(source, draft)
        for number in count(1):
            again = f"-{number}" if number > 1 else ""
            target = beside.with_name(f"backup-of-version-{version}{again}.sqlite3")
            if not target.exists():
                put_in_place(draft, target)
                return
            if filecmp.cmp(draft, target, shallow=False):
                return
