"""`fight-or-flight resolve`."""

from ...rules import result
from ..arguments.files import AsJson, Files, play_each


def resolve(files: Files, /, *, as_json: AsJson = False) -> int:
    return play_each(files, result.resolve, as_json=as_json)
