"""What the settings page for house rules asks, and its answer."""

from typing import Any, Literal

from pydantic import Base64Bytes
from typing_extensions import TypedDict

from ..rules.phrase import Figure, Phrase
from .base import Id, Model
from .facts import WorldFacts


class TryRules(Model):
    """Checks house rules, and stores nothing. With neither `form` nor `file`, it tries those in force."""

    type: Literal["try_rules"]
    id: Id
    world: WorldFacts
    form: dict[str, Any] | None = None  # The page's values, in the world's units.
    file: Base64Bytes | None = None  # A file to import, in base 64.


class Accepted(TypedDict):
    """Rules that can be played: for the page, for the world's setting, and for a file."""

    form: dict[str, Any]
    changes: dict[str, Any]
    file: dict[str, Any]
    in_force: bool


class Wrong(TypedDict):
    """`field` is a path such as `speed.0.lead`."""

    field: str
    problem: Phrase


class SampleChance(TypedDict):
    label: Phrase
    before: Figure
    after: Figure | None
    trend: int


class Sample(TypedDict):
    name: Phrase
    story: Phrase
    odds: list[SampleChance]


class RulesTried(TypedDict):
    """It has `accepted` or `wrong`. `ignored` is a rule that the world has stored and cannot play."""

    type: Literal["rules_tried"]
    id: str
    accepted: Accepted | None
    wrong: Wrong | None
    ignored: Wrong | None
    published: dict[str, Any]
    samples: list[Sample]
