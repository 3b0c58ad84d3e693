"""An encounter file's bytes to an `Encounter`, or to an error that names the field and the cause."""

import json
import re
from itertools import accumulate

from pydantic import ValidationError

from ..rules import limits
from ..rules.encounter import Encounter
from ..rules.errors import EncounterError
from .problems import Refused, explain

_ODD_SPACE = r"[^\S \t\r\n]|[\u200b\u2060\ufeff]"
_TEXT = r'"[^"\\]*(?:\\.[^"\\]*)*"?'
_TEXT_OR_ODD_SPACE = re.compile(rf"({_TEXT})|{_ODD_SPACE}")
_ALL_BUT_BRACKETS = re.compile(rf'{_TEXT}|[^][{{}}"]+')
# Up to this depth a file is parsed, so that the error can name the field that is too deep.
_DEEPEST_PARSED = 40


def read_encounter(content: bytes | str) -> Encounter:
    """Read an encounter file's content. Whatever is wrong with it raises `EncounterError`."""
    data = parse_json(content)
    try:
        encounter = Encounter.model_validate(data)
    except ValidationError as error:
        raise EncounterError(explain(error, Encounter, data)) from None
    _check_someone_rolls(encounter)
    return encounter


def _check_someone_rolls(encounter: Encounter) -> None:
    """This is no rule of the model, which must also read a history from when the helpless rolled."""
    force = encounter.fleeing_force
    if encounter.procedure == "group_check" and not any(each.takes_group_check for each in force.creatures):
        where = f"forces[{encounter.forces.index(force)}].creatures"
        raise EncounterError(f"{where}: a group check needs a character who can act, but all are helpless")


def parse_json(content: bytes | str) -> object:
    if len(content) > limits.FILE_BYTES:
        raise EncounterError(f"the file is past the limit of {limits.FILE_BYTES // 2**20} MiB")
    if not content.strip():
        raise EncounterError("the file is empty")
    try:
        text = _text(content)
        _check_nesting(text)
        return json.loads(text, object_pairs_hook=_object, parse_int=_integer)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise EncounterError(f"{where}: not valid JSON: {_syntax(error)}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise EncounterError(f"line {line}: not UTF-8 or UTF-16 text; save the file as UTF-8") from None


def _check_nesting(text: str) -> None:
    """The parser recurses, and in a browser a stack that overflows ends Python, with no error to catch."""
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", text))
    if any(depth > _DEEPEST_PARSED for depth in depths):
        raise EncounterError(f"the file is nested past the limit of {limits.NESTING} levels")


def _text(content: bytes | str) -> str:
    """Indents pasted from a web page or a chat are no-break spaces, which JSON allows only inside quotes."""
    text = (
        content
        if isinstance(content, str)
        else content.decode(json.detect_encoding(content), "surrogatepass")
    )
    if not re.search(_ODD_SPACE, text):
        return text
    return _TEXT_OR_ODD_SPACE.sub(lambda match: match[1] or " ", text)


def _object(pairs: list[tuple[str, object]]) -> object:
    if len(pairs) > limits.FIELDS:
        return Refused(f"is past the limit of {limits.FIELDS} fields")
    fields: dict[str, object] = {}
    for key, value in pairs:
        fields[key] = Refused("is given twice") if key in fields else value
    return fields


def _integer(digits: str) -> int | float:
    # int() refuses thousands of digits with no word of where. As a float, its own field refuses it.
    return int(digits) if len(digits) < 30 else float(digits)


def _syntax(error: json.JSONDecodeError) -> str:
    """The slips of a file typed by hand, by name; otherwise the parser's own words."""
    before, here = error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos : error.pos + 1]
    if not here:
        return "the file ends too early; a closing bracket may be missing"
    if (before == "," and here in "]}") or "trailing comma" in error.msg:
        return "remove the comma before the closing bracket"
    if here.isdigit() and re.search(r"[0-9],$", error.doc[max(0, error.pos - 2) : error.pos]):
        return "write a number with no comma: 7.5 for decimals, 1000 for thousands"
    if here.isdigit() and before.isdigit() and error.doc[error.pos - 1].isspace():
        return "write a number with no space in it, and put a comma between two numbers"
    if here in "\u2212\u2013\u2014":
        return "write a minus with the plain hyphen (-)"
    if here in "'\u2018\u2019\u201c\u201d":
        return 'use straight double quotes (")'
    if error.doc.startswith(("//", "/*", "#"), error.pos):
        return "comments are not allowed"
    if here == "/":
        return 'write a fraction in double quotes, as "1/4"'
    if here == "+":
        return "write a number without its plus sign"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
