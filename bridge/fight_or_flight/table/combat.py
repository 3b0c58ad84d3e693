"""What is stored about a combat: its Forces, the GM's overrides, and a ledger of its retreats."""

from typing import Annotated, Literal

from pydantic import Field

from ..protocol.base import Amount, Label, Model, Natural, Whole
from ..protocol.snapshot import CreatureFacts
from ..rules.fields import Name, Size, SpeedType

ASIDE = "aside"


class Overrides(Model):
    counted: bool | None = None
    size: Size | None = None
    speed: Amount | None = None
    moving: SpeedType | None = None
    level: Natural | None = None
    cr: Amount | None = None
    legendary_actions: bool | None = None
    legendary_resistances: Natural | None = None
    inhibited: bool | None = None
    impeded: bool | None = None
    frightened: bool | None = None


class Past(Model):
    """The retreats that count against a Force. A correction is an offset, so later attempts still add."""

    retreats: list[str] = []
    attempts_offset: int = 0
    attempts_round: int = 0
    criticals_offset: int = 0


class ForceState(Model):
    name: Name
    opposes: dict[str, bool] = Field({}, description="The GM's word, by the id of the Force that flees.")
    using: list[SpeedType] | None = None
    adjustment: Whole = 0
    adjustment_label: Label = ""
    pasts: list[Past] = Field(default_factory=lambda: [Past()], description="One for each Force merged in.")
    split_from: str | None = None
    got_away: bool = Field(False, description="Never so for a side's own Force, which newcomers join.")
    got_away_by: str | None = Field(None, description="The retreat whose undoing would bring it back.")


class Guest(Model):
    """An actor that the GM dragged in. It has no token, so its facts stay as they were."""

    facts: CreatureFacts
    count: Annotated[int, Field(ge=1)]


class Entry(Model):
    retreat: str
    round: int
    attempt: bool = False
    critical: bool = False
    declared: bool = Field(False, description="A group check, of which a combat allows one.")


def _default_forces() -> dict[str, ForceState]:
    return {"party": ForceState(name="Party"), "enemies": ForceState(name="Enemies")}


class Combat(Model):
    id: str
    revision: int = 0
    events: int = Field(
        0, description="How many have been stored. It keeps new ids apart within a clock tick."
    )
    forces: dict[str, ForceState] = Field(default_factory=_default_forces)
    homes: dict[str, str] = Field({"party": "party", "enemies": "enemies"}, description="Each side's Force.")
    places: dict[str, str] = Field({}, description="Only the creatures that the GM has moved.")
    overrides: dict[str, Overrides] = {}
    guests: dict[str, Guest] = {}
    difficult_terrain: bool = False
    ledger: list[Entry] = Field([], description="The retreats that stand, oldest first.")
    current: str | None = Field(None, description="The retreat that is open, or was last.")
    calls: dict[str, Literal["waiting", "declined"]] = {}
    clicks: list[str] = []

    @property
    def last_group_check(self) -> str | None:
        """If it is the latest retreat that stands, the players may still have its failure to decide."""
        return self.ledger[-1].retreat if self.ledger and self.ledger[-1].declared else None

    @property
    def live(self) -> set[str]:
        """The retreats that a view needs."""
        return {id_ for id_ in (self.current, self.last_group_check) if id_}
