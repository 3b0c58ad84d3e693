"""What is stored about a combat: its Forces, the GM's overrides, and a ledger of its retreats."""

from typing import Annotated, Literal

from pydantic import Field

from ...protocol.base import Amount, Label, Model, Natural, Whole
from ...protocol.snapshot import CreatureFacts, Position
from ...protocol.views import Side
from ...rules.fields import GivenName, Place, Size, SpeedType
from ...rules.phrase import Phrase, say
from ...systems.dnd5e.leaning import Leaning

ASIDE = "aside"


class Overrides(Model):
    """What the GM says of a creature. Null means "as detected"."""

    counted: bool | None = None
    hp: Whole | None = None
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
    check_bonus: Whole | None = None
    rides: str | None = None  # Its mount's key.


class Said(Model):
    """A count as the GM gave it. Later retreats add to it, and undoing an earlier one leaves it as it is."""

    value: int
    covers: list[str] = []  # The retreats that the creature had behind it by then.


class Correction(Model):
    """What the GM has said of a creature's counts. Tries hold for `round` alone."""

    round: int = 0
    attempts: Said | None = None
    criticals: Said | None = None


class Offsets(Model):
    """A correction from a history that stored what to add to a Force's counts."""

    round: int = 0
    attempts: int = 0
    criticals: int = 0


class Stable(Model):
    """Where a mount was before a rider fetched it."""

    place: str | None
    invited: bool | None


class ForceState(Model):
    default_name: Phrase
    name: GivenName | None = None  # The GM's own name for it.
    side: Side = "third"
    revealed: bool | None = None  # The GM's word on whether players see its numbers.
    blank: bool = False  # Made empty: its first members will decide `side`.
    opposed_by: dict[str, bool] = {}  # The GM's exceptions to the sides, by Force.
    using: list[SpeedType] | None = None
    adjustment: Whole = 0
    adjustment_label: Label = ""
    modifiers: dict[str, Whole] = {}  # Those that the GM has overridden, by name.
    got_away: str | None = None  # The retreat by which it left the fight.
    passes_for: str | None = None  # A rout's own Force, while only the hidden stay in it.
    unclaimed: Offsets | None = None  # For its creatures, once a snapshot names them.

    @property
    def title(self) -> str | Phrase:
        return self.name or self.default_name


class Guest(Model):
    """An actor that the GM dragged in. It has no token, so its facts stay as they were."""

    facts: CreatureFacts
    count: Annotated[int, Field(ge=1)]


class Entry(Model):
    """A retreat that has not been undone or called off."""

    retreat: str
    round: int
    creatures: list[str] = []  # Those who ran. The try and the critical are theirs.
    attempt: bool = False
    critical: bool = False
    declared: bool = False  # It was a group check, which a combat allows once.


def _home_forces() -> dict[str, ForceState]:
    return {
        "party": ForceState(default_name=say("force.party"), side="party"),
        "enemies": ForceState(default_name=say("force.enemies"), side="foes"),
    }


class CalledOff(Model):
    """The players whose questions went with a retreat. They are told so for the rest of that turn."""

    users: list[str]
    position: Position


class WisdomSave(Model):
    """A Wisdom save, rolled for a cue that has yet to be answered."""

    cue: str
    name: str
    total: int
    dc: int


class Morale(Model):
    """What is stored about the cue that the foes might break."""

    spoken: list[str] = []  # The triggers whose cue the GM has answered.
    save: WisdomSave | None = None


class Combat(Model):
    id: str
    revision: int = 0
    events: int = 0  # How many events are stored. New ids are seeded by it.
    identities: dict[str, str] = {}  # Each creature's key, by its combatants and token.
    forces: dict[str, ForceState] = Field(default_factory=_home_forces)
    # The Force that friends, or enemies, start in.
    homes: dict[str, str] = {"party": "party", "enemies": "enemies"}
    leanings: dict[str, Leaning] = {}  # Where each creature first stood.
    dispositions: dict[str, str] = {}  # Each token's when it was placed. A change moves the creature.
    places: dict[str, str] = {}  # The Force of each creature that has been moved.
    stables: dict[str, Stable] = {}  # By mount, while someone rides it.
    overrides: dict[str, Overrides] = {}
    guests: dict[str, Guest] = {}
    invited: dict[str, bool] = {}  # Whether to count each creature that is only nearby.
    difficult_terrain: bool | None = None  # Null follows the scene.
    place: Place | None = None  # Null follows the scene.
    paired: dict[str, str] = {}  # Each rider's mount, as another module last had it.
    switches: list[str] = []  # The table's own modifiers that are switched on.
    morale: Morale = Field(default_factory=Morale)
    ledger: list[Entry] = []  # Oldest first.
    corrections: dict[str, Correction] = {}  # By creature.
    current: str | None = None  # The retreat that is open, or was last.
    calls: dict[str, Literal["waiting", "declined"]] = {}
    called_off: CalledOff | None = None
    clicks: list[str] = []

    def is_foe(self, key: str) -> bool:
        """Whether it has been seen, and stands on the foes' side."""
        force = self.forces.get(self.places.get(key) or self.homes.get(self.leanings.get(key, ""), ASIDE))
        return force is not None and force.side == "foes"

    @property
    def latest(self) -> str | None:
        """The latest retreat that stands. Only it can be undone, or still have a question for players."""
        return self.ledger[-1].retreat if self.ledger else None

    @property
    def live(self) -> set[str]:
        """The retreats that a view needs."""
        return {id_ for id_ in (self.current, self.latest) if id_}
