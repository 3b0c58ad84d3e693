"""What the module reports about a combat and its creatures: prepared values, and no rules."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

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
    multiplier: Annotated[Amount | None, Field(description="Null unless the change multiplies.")] = None
    statuses: Annotated[tuple[Key, ...], at_most(limits.CONDITIONS)] = ()


class AbilityBonus(Model):
    check: Annotated[Whole, Field(description="The whole bonus of a plain check.")]
    with_skill: Annotated[Whole, Field(description="What this ability adds to a skill check.")]


class SkillBonus(Model):
    ability: Abbreviation
    check: Annotated[Whole, Field(description="The whole bonus with its usual ability.")]


class Checks(Model):
    abilities: Annotated[dict[Abbreviation, AbilityBonus], at_most(20)]
    skills: Annotated[dict[Abbreviation, SkillBonus], at_most(100)]


class FleesWhen(Model):
    """A GM's secret word on an actor. Any one part is enough, so with none it never flees."""

    at_once: bool = False
    hp: Annotated[Natural, Field(description="At this many hit points, or fewer.")] = 0
    ally: Annotated[Label, Field(description="When the ally of this name falls.")] = ""
    down: Annotated[Natural, Field(description="When this many of its Force are down.")] = 0


class CreatureFacts(Model):
    key: Annotated[Key, Field(description="The token's UUID, or the combatant's where it has no token.")]
    name: Key
    combatant: Id | None = None
    actor: Annotated[Key, Field(description="The actor's UUID.")]
    shared: Annotated[
        bool, Field(description="A write to its actor would reach other creatures, or a template for them.")
    ] = False
    unknown: Annotated[
        tuple[Fact, ...],
        at_most(20),
        Field(description="Not read; the value is a placeholder."),
    ] = ()
    kind: Annotated[Label, Field(description="Shared by alike creatures, such as tokens of one actor.")] = ""
    kind_name: Annotated[Label, Field(description="What anyone would call its kind; empty for a person.")] = (
        ""
    )
    creature_type: Annotated[Label, Field(description="dnd5e's, such as `undead`.")] = ""
    strength: Natural | None = None
    intelligence: Natural | None = None
    flees: FleesWhen | None = None
    size: Label = "med"
    colossal: bool = False
    monstrous: bool = False
    hp: Whole
    max_hp: Natural
    statuses: Annotated[tuple[Key, ...], at_most(limits.CONDITIONS // 2)] = ()
    immunities: Annotated[
        tuple[Key, ...],
        at_most(limits.CONDITIONS // 2),
        Field(description="The conditions that it cannot have."),
    ] = ()
    senses: Annotated[
        tuple[Key, ...], at_most(20), Field(description="Those with any range, such as `blindsight`.")
    ] = ()
    concentration: Annotated[
        Label, Field(description="The name of what would end if it began to concentrate on something else.")
    ] = ""
    units: Literal["ft", "m", "mi", "km"] = "ft"
    speeds: ReportedSpeeds
    normal_speeds: Annotated[ReportedSpeeds | None, Field(description="Null if nothing slows it.")] = None
    unafraid_speeds: Annotated[
        ReportedSpeeds | None,
        Field(description="Without the effects that carry `frightened`; null if none changes movement."),
    ] = None
    estimated: Annotated[bool, Field(description="The normal speeds come from a fallback.")] = False
    movement_changes: Annotated[tuple[MovementChange, ...], at_most(LISTED)] = ()
    moving: Annotated[
        SpeedType | None, Field(description="The movement action that someone chose for the token.")
    ] = None
    costly_ways: Annotated[
        Ways, Field(description="The ways of moving for which its Regions charge it extra.")
    ] = ()
    ignores_difficult_terrain: bool = False
    level: Natural = 0
    cr: Amount | None = None
    xp: Annotated[Natural, Field(description="What it is worth.")] = 0
    legendary_actions: Annotated[Natural, Field(description="The maximum.")] = 0
    legendary_resistances: Annotated[Natural, Field(description="Those left.")] = 0
    disposition: Literal["friendly", "neutral", "hostile", "secret"]
    owners: Annotated[tuple[Id, ...], at_most(USERS), Field(description="Players, not GMs.")] = ()
    owned_by_all: Annotated[bool, Field(description="Its actor's default ownership is Owner.")] = False
    hidden: Annotated[bool, Field(description="The token or the combatant is hidden.")] = False
    name_hidden: Annotated[
        bool, Field(description="Those who do not own the token are not shown its name.")
    ] = False
    defeated: bool = False
    summon: bool = False
    rides: Annotated[Key | None, Field(description="Its mount's key, if another module has paired them.")] = (
        None
    )
    defended: Annotated[
        bool | None, Field(description="It has the group check's effect. Null if the module does not say.")
    ] = None
    checks: Annotated[Checks | None, Field(description="Only for a creature with a level.")] = None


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
    scene: Annotated[Label, Field(description="Its name.")] = ""
    ground: Annotated[Ground, Field(description="As remembered on the scene.")] = Ground()
    round: Annotated[Natural, Field(description="0 until the combat starts.")] = 0
    turn: Annotated[
        Natural | None, Field(description="The index into `order`; null if it is nobody's turn.")
    ] = None
    order: Annotated[
        list[Id],
        at_most(limits.CREATURES),
        Field(description="Every combatant's id, in turn order."),
    ]
    creatures: Annotated[list[CreatureFacts], at_most(limits.CREATURES)]
    nearby: Annotated[
        list[CreatureFacts],
        at_most(limits.CREATURES),
        Field(description="Mounts, familiars and summons that are on the map but not in the tracker."),
    ] = []
    unreadable: Annotated[tuple[Unreadable, ...], at_most(limits.CREATURES)] = ()

    @property
    def position(self) -> Position:
        started = self.round and self.turn is not None and self.turn < len(self.order)
        return Position(round=self.round, combatant=self.order[self.turn or 0] if started else None)
