"""`fight-or-flight odds`."""

from ...rules import result
from ..arguments.files import AsJson, Files, play_each


def odds(files: Files, /, *, as_json: AsJson = False) -> int:
    return play_each(files, result.odds, as_json=as_json)
