"""What the module reports about a combat and its creatures: prepared values, and no rules."""

from typing import Annotated, Literal, TypeAlias

from ..rules import limits
from ..rules.fields import Place, SpeedType
from .base import LISTED, USERS, Abbreviation, Amount, Id, Key, Label, Model, Natural, Whole, at_most

Fact: TypeAlias = Literal[
    "hp",
    "speed",
    "size",
    "level",
    "cr",
    "legendary_actions",
    "legendary_resistances",
    "statuses",
    "terrain",
    "checks",
]
ReportedSpeeds: TypeAlias = Annotated[dict[SpeedType, Amount], at_most(5)]
Ways: TypeAlias = Annotated[tuple[SpeedType, ...], at_most(5)]


class MovementChange(Model):
    """One active effect's change to movement."""

    ways: Ways
    multiplier: Amount | None = None  # Null unless the change multiplies.
    statuses: Annotated[tuple[Key, ...], at_most(limits.CONDITIONS)] = ()


class AbilityBonus(Model):
    check: Whole  # The whole bonus of a plain check.
    with_skill: Whole  # What this ability adds to a skill check.


class SkillBonus(Model):
    ability: Abbreviation
    check: Whole  # The whole bonus with its usual ability.


class Checks(Model):
    abilities: Annotated[dict[Abbreviation, AbilityBonus], at_most(20)]
    skills: Annotated[dict[Abbreviation, SkillBonus], at_most(100)]


class FleesWhen(Model):
    """A GM's secret word on an actor. Any one part is enough, so with none it never flees."""

    at_once: bool = False
    hp: Natural = 0  # At this many hit points, or fewer.
    ally: Label = ""  # When the ally of this name falls.
    down: Natural = 0  # When this many of its Force are down.


class CreatureFacts(Model):
    key: Key  # The token's UUID, or the combatant's where it has no token.
    name: Key
    combatant: Id | None = None
    actor: Key  # The actor's UUID.
    shared: bool = False  # A write to its actor would reach other creatures, or a template for them.
    unknown: Annotated[tuple[Fact, ...], at_most(20)] = ()  # Not read; the value is a placeholder.
    kind: Label = ""  # Shared by alike creatures, such as tokens of one actor.
    kind_name: Label = ""  # What anyone would call its kind; empty for a person.
    creature_type: Label = ""  # dnd5e's, such as `undead`.
    strength: Natural | None = None
    intelligence: Natural | None = None
    flees: FleesWhen | None = None
    size: Label = "med"
    colossal: bool = False
    monstrous: bool = False
    hp: Whole
    max_hp: Natural
    statuses: Annotated[tuple[Key, ...], at_most(limits.CONDITIONS // 2)] = ()
    # The conditions that it cannot have.
    immunities: Annotated[tuple[Key, ...], at_most(limits.CONDITIONS // 2)] = ()
    senses: Annotated[tuple[Key, ...], at_most(20)] = ()  # Those with any range, such as `blindsight`.
    concentration: Label = ""  # The name of what would end if it began to concentrate on something else.
    units: Literal["ft", "m", "mi", "km"] = "ft"
    speeds: ReportedSpeeds
    normal_speeds: ReportedSpeeds | None = None  # Null if nothing slows it.
    # Without the effects that carry `frightened`; null if none changes movement.
    unafraid_speeds: ReportedSpeeds | None = None
    estimated: bool = False  # The normal speeds come from a fallback.
    movement_changes: Annotated[tuple[MovementChange, ...], at_most(LISTED)] = ()
    moving: SpeedType | None = None  # The movement action that someone chose for the token.
    costly_ways: Ways = ()  # The ways of moving for which its Regions charge it extra.
    ignores_difficult_terrain: bool = False
    level: Natural = 0
    cr: Amount | None = None
    xp: Natural = 0  # What it is worth.
    legendary_actions: Natural = 0  # The maximum.
    legendary_resistances: Natural = 0  # Those left.
    disposition: Literal["friendly", "neutral", "hostile", "secret"]
    owners: Annotated[tuple[Id, ...], at_most(USERS)] = ()  # Players, not GMs.
    owned_by_all: bool = False  # Its actor's default ownership is Owner.
    hidden: bool = False  # The token or the combatant is hidden.
    name_hidden: bool = False  # Those who do not own the token are not shown its name.
    defeated: bool = False
    summon: bool = False
    rides: Key | None = None  # Its mount's key, if another module has paired them.
    defended: bool | None = None  # It has the group check's effect. Null if the module does not say.
    checks: Checks | None = None  # Only for a creature with a level.


class Unreadable(Model):
    key: Key
    name: Key
    cause: Literal["no_actor", "group", "vehicle", "not_a_creature", "odd_data"]
    detail: Label = ""


class Position(Model):
    """Where a combat stands."""

    round: Natural
    combatant: Id | None = None


class Ground(Model):
    """What the GM has said of a battlefield."""

    place: Place = "open"
    difficult: bool = False


class Snapshot(Model):
    combat: Id
    scene: Label = ""  # Its name.
    ground: Ground = Ground()  # As remembered on the scene.
    round: Natural = 0  # 0 until the combat starts.
    turn: Natural | None = None  # The index into `order`; null if it is nobody's turn.
    order: Annotated[list[Id], at_most(limits.CREATURES)]  # Every combatant's id, in turn order.
    creatures: Annotated[list[CreatureFacts], at_most(limits.CREATURES)]
    # Mounts, familiars and summons that are on the map but not in the tracker.
    nearby: Annotated[list[CreatureFacts], at_most(limits.CREATURES)] = []
    unreadable: Annotated[tuple[Unreadable, ...], at_most(limits.CREATURES)] = ()

    @property
    def position(self) -> Position:
        started = self.round and self.turn is not None and self.turn < len(self.order)
        return Position(round=self.round, combatant=self.order[self.turn or 0] if started else None)
