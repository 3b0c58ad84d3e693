"""Writing to a terminal, whatever the text and whatever the terminal."""

import codecs
import io
import os
import re
import sys
import unicodedata
from datetime import datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.text import Text

WIDEST = 110  # columns; longer lines are hard to follow across

# Control codes, line breaks, marks that reorder a line, and halves of surrogate pairs.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: str) -> str:
    """Spells out, as `\\x1b`, each character that a terminal would act on rather than show."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def tell(*lines: str) -> None:
    print(*map(safe, lines), sep="\n", flush=True)


def complain(message: str) -> None:
    print(safe(message), file=sys.stderr)


def has_keyboard() -> bool:
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    # Windows calls NUL a terminal too. Python opens NUL as a plain file, but not the real console.
    return os.name != "nt" or not isinstance(
        getattr(getattr(sys.stdin, "buffer", None), "raw", None), io.FileIO
    )


def local_time(stamp: str) -> str:
    return f"{datetime.fromisoformat(stamp).astimezone():%Y-%m-%d %H:%M}"


def plain(text: str, style: str = "") -> "Text":
    """Makes `safe` text for Rich, which reads no markup in it."""
    from rich.text import Text  # It is imported late, to keep Rich out of the service's memory.

    return Text(safe(text), style, overflow="fold")


def show(renderable: "RenderableType") -> None:
    """Print with rich. Markup and emoji codes are off, so a name like `[red]` stays as it is."""
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False)
    console.print(renderable, width=min(console.width, WIDEST))


def prepare_streams() -> None:
    """A character that the console's encoding lacks becomes the nearest it has, rather than an error."""
    codecs.register_error("nearest", _nearest)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest")


def _nearest(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start].replace("\N{MULTIPLICATION SIGN}", "x")
    return unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode() or "?", error.start + 1
