"""What must hold of every message that the service sends."""

import json
import re
from functools import cache

from pydantic import TypeAdapter

from fight_or_flight.protocol.outgoing import Outgoing
from fight_or_flight.text.words import word

SECRET = re.compile(r"SECRET|\b79(19|27|33)\b")


@cache
def _outgoing():
    return TypeAdapter(Outgoing)


def phrases(value):
    if isinstance(value, dict) and value.keys() == {"key", "args"}:
        yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from phrases(each)


def check(message):
    """It fits the schema with nothing left over, it can be worded, and players' parts keep the secrets."""
    read = _outgoing().validate_json(json.dumps(message), strict=True)
    assert _outgoing().dump_python(read, mode="json") == message
    assert message.get("code") != "internal"
    for phrase in phrases(message):
        word(phrase)  # it raises for an unknown key, or a missing argument
    public = [message.get("players"), message.get("command", {}).get("card")]
    assert not SECRET.search(json.dumps(public)), public
