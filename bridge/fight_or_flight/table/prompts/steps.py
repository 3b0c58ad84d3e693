"""A plan's list of who does what."""

from collections.abc import Iterable, Mapping

from pydantic_core import to_json

from ...protocol.prompts import Step
from ...protocol.snapshot import CreatureFacts
from ...rules.phrase import Phrase


def steps(
    creatures: Mapping[str, CreatureFacts], deeds: Iterable[tuple[str, Phrase, list[Phrase]]]
) -> list[Step]:
    """Each deed is a creature's key, what it does, and notes. Alike monsters that do alike share a line."""
    lines: dict[tuple[str, bytes], Step] = {}
    for key, deed, notes in deeds:
        facts = creatures[key]
        kind = key if facts.owners or not facts.kind_name else facts.kind
        line = lines.setdefault(
            (kind, to_json((deed, notes))),
            {"token": facts.key, "actor": facts.actor, "names": [], "deed": deed, "notes": notes},
        )
        line["names"] = [facts.kind_name] * (len(line["names"]) + 1) if line["names"] else [facts.name]
    return list(lines.values())
