"""What users see. A player's view is a model of its own, never the GM's with parts hidden."""

from fractions import Fraction
from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from ..rules.fields import Place, Size, SpeedType, Units
from ..rules.phrase import Figure, Phrase, percent
from ..rules.result import written
from .cards import CardRow
from .prompts import Prompt

Side: TypeAlias = Literal["party", "foes", "third"]


class Chance(TypedDict):
    exact: str
    percent: Figure
    share: float


def chance(exact: Fraction) -> Chance:
    return {"exact": written(exact), "percent": percent(exact), "share": float(exact)}


class OutcomeChance(TypedDict):
    outcome: str
    chance: Chance


class ModifierView(TypedDict):
    name: str
    label: Phrase
    value: int
    detected: int
    overridden: bool
    reason: Phrase
    creatures: list[str]


class SideView(TypedDict):
    force: str
    name: str | Phrase
    modifiers: list[ModifierView]
    total: int


class PairingView(TypedDict):
    flight: SideView
    fight: SideView


class ContestView(TypedDict):
    pairings: list[PairingView]
    disadvantage: Phrase | None
    escape: Chance
    odds: list[OutcomeChance]
    stayers: Chance | None


class CharacterView(TypedDict):
    name: str
    state: Literal["waiting", "passed", "failed", "out"]
    how: Phrase


class GroupView(TypedDict):
    dc: int
    dc_overridden: bool
    reason: Phrase
    needed: Phrase
    escape: Chance
    characters: list[CharacterView]


class CreatureView(TypedDict):
    """The facts as they count, overrides applied."""

    key: str
    token: str
    actor: str
    kind: str  # alike creatures share it
    name: str
    stack_name: str
    rides: str | None
    count: int | None
    counted: bool
    size: Size
    speed: float
    moving: SpeedType
    level: int
    cr: float
    legendary_actions: bool
    legendary_resistances: int
    inhibited: bool
    impeded: bool
    frightened: bool
    colossal: bool
    monstrous: bool
    stays: bool
    contributes: bool
    overridden: list[str]
    notes: list[Phrase]


class ForceView(TypedDict):
    id: str
    name: str | Phrase
    side: Side
    open: bool
    rout: bool
    opposes: bool
    using: list[SpeedType]
    adjustment: int
    adjustment_label: str
    attempts: int
    criticals: int
    overridden: list[str]
    creatures: list[CreatureView]


class Named(TypedDict):
    key: str
    name: str


class DownView(Named):
    carrier: str | None


class AsideView(Named):
    why: Phrase
    readable: bool


class Switch(TypedDict):
    name: str
    on: bool


class Setup(TypedDict):
    """What the GM can change before the dice."""

    units: Units
    fleeing: str
    giver: str | None
    givers: list[Named]
    difficult_terrain: bool
    place: Place
    switches: list[Switch]
    roller: str | None
    players: list[Named]
    forces: list[ForceView]
    aside: list[AsideView]
    nearby: list[Named]
    bearers: list[Named]
    down: list[DownView]
    overridden: list[str]


class Window(TypedDict):
    retreat: str
    watchers: list[str]
    procedure: str
    status: Phrase | None
    setup: Setup | None
    contest: ContestView | None
    group: GroupView | None
    warnings: list[Phrase]


class DueRoll(TypedDict):
    """Dice that one GM tab rolls without a click."""

    prompt: str
    count: int
    tab: str


class GmView(TypedDict):
    combat: str
    revision: int
    party_escape: Chance | None
    window: Window | None
    prompts: list[Prompt]
    due: DueRoll | None
    card: str | None  # whose dice must land before a prompt about its result is shown
    result: str | None  # the latest retreat, if it is over and Foundry has answered for its card


class PlayerView(TypedDict):
    combat: str
    lines: list[Phrase]
    chips: list[CardRow]
    chance: NotRequired[Chance]
    prompts: list[Prompt]
    card: str | None


EndKind: TypeAlias = Literal["captive", "left", "prisoner", "escaped", "loss"]


class LooseEndView(TypedDict):
    id: str
    kind: EndKind
    name: Phrase
    actors: list[str]  # the first of these UUIDs that still exists is linked
    settled: bool
    note: str
    prompts: list[Prompt]


class Panel(TypedDict):
    """The GM's part of a card, and an entry of the log."""

    combat: str
    retreat: str
    time: str
    title: Phrase
    headline: Phrase
    account: list[Phrase]  # what the card would say, if it must say nothing
    foes: list[str]
    scene: str
    void: bool
    loss: list[Phrase]
    scene_id: str | None
    ends: list[LooseEndView]
    notes: list[Phrase]
    prompts: list[Prompt]
    dice: list[Phrase]
    contest: ContestView | None
    group: GroupView | None
