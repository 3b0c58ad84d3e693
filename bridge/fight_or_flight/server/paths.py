"""Paths as people type and paste them."""

import os
from pathlib import Path


def as_meant(typed: Path | str) -> Path:
    """Makes it absolute, fills in `~` and variables, and drops the quotes that "Copy as path" adds."""
    if os.path.lexists(typed):
        return Path(os.path.abspath(typed))  # noqa: PTH100 - resolve() would follow links
    text = str(typed).strip().strip('"')
    if text.startswith("'") and text.endswith("'"):
        text = text[1:-1]
    return Path(os.path.abspath(os.path.expanduser(os.path.expandvars(text))))  # noqa: PTH100, PTH111
