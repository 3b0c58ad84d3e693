"""What the module reports about a world, a combat and its creatures: prepared values, and no rules."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field
from typing_extensions import TypedDict

from ..rules import limits
from ..rules.fields import Critical, Procedure, SpeedType, Threshold, Units
from .base import USERS, Amount, Id, Key, Label, Model, Natural, Whole

_LISTED = 1_000  # spells, items or effects of one actor

# Built at once, so that the models which hold one share its validator, and do not each keep a copy.
_SHARED = ConfigDict(defer_build=False)


class MovementChange(Model):
    """One active effect's change to movement."""

    ways: Annotated[tuple[SpeedType, ...], Field(max_length=5)]
    multiplier: Amount | None = Field(None, description="Null unless the change multiplies.")
    statuses: Annotated[tuple[Key, ...], Field(max_length=limits.CONDITIONS)] = ()


class AbilityBonus(TypedDict):
    check: Annotated[Whole, Field(description="The whole bonus of a plain check.")]
    with_skill: Annotated[Whole, Field(description="What this ability adds to a skill check.")]


class SkillBonus(TypedDict):
    ability: Id
    check: Annotated[Whole, Field(description="The whole bonus with its usual ability.")]


class Checks(Model):
    # A snapshot holds some 200 bonuses, and as models they would be a third of the time to parse it.
    abilities: Annotated[dict[Id, AbilityBonus], Field(max_length=20)]
    skills: Annotated[dict[Id, SkillBonus], Field(max_length=100)]


class CreatureFacts(Model):
    model_config = _SHARED

    key: Key = Field(description="The token's UUID, or the combatant's where it has no token.")
    name: Key
    combatant: Id | None = None
    actor: Key = Field(description="The actor's UUID.")
    size: Label = "med"
    colossal: bool = False
    monstrous: bool = False
    hp: Whole
    max_hp: Natural
    statuses: Annotated[tuple[Key, ...], Field(max_length=limits.CONDITIONS // 2)] = ()
    units: Literal["ft", "m", "mi", "km"] = "ft"
    speeds: dict[SpeedType, Amount]
    normal_speeds: dict[SpeedType, Amount] | None = Field(None, description="Null if nothing slows it.")
    unafraid_speeds: dict[SpeedType, Amount] | None = Field(
        None, description="Without the effects that carry `frightened`; null if none changes movement."
    )
    estimated: bool = Field(False, description="The normal speeds come from a fallback.")
    movement_changes: Annotated[tuple[MovementChange, ...], Field(max_length=_LISTED)] = ()
    moving: SpeedType | None = Field(
        None, description="The movement action that someone chose for the token."
    )
    costly_ways: Annotated[tuple[SpeedType, ...], Field(max_length=5)] = Field(
        (), description="The ways of moving for which its Regions charge it extra."
    )
    ignores_difficult_terrain: bool = False
    level: Natural = 0
    cr: Amount | None = None
    legendary_actions: Natural = Field(0, description="The maximum.")
    legendary_resistances: Natural = Field(0, description="Those left.")
    disposition: Literal["friendly", "neutral", "hostile", "secret"]
    owners: Annotated[tuple[Id, ...], Field(max_length=USERS)] = Field((), description="Players, not GMs.")
    hidden: bool = Field(False, description="The token or the combatant is hidden.")
    name_hidden: bool = Field(False, description="Those who do not own the token are not shown its name.")
    defeated: bool = False
    summon: bool = False
    checks: Checks | None = Field(None, description="Only for a creature with a level.")


class Unreadable(Model):
    key: Key
    name: Key
    cause: Literal["no_actor", "group", "vehicle", "not_a_creature", "odd_data"]
    detail: Label = ""


class Position(Model):
    """Where a combat stands."""

    round: Natural
    combatant: Id | None = None


class Snapshot(Model):
    combat: Id
    round: Natural = Field(0, description="0 until the combat starts.")
    turn: Natural | None = Field(None, description="The index into `order`; null if it is nobody's turn.")
    order: Annotated[list[Id], Field(max_length=limits.CREATURES)] = Field(
        description="Every combatant's id, in turn order."
    )
    creatures: Annotated[list[CreatureFacts], Field(max_length=limits.CREATURES)]
    unreadable: Annotated[tuple[Unreadable, ...], Field(max_length=limits.CREATURES)] = ()

    @property
    def position(self) -> Position:
        started = self.round and self.turn is not None and self.turn < len(self.order)
        return Position(round=self.round, combatant=self.order[self.turn or 0] if started else None)


class Secrets(Model):
    """What players may see."""

    odds: bool = False
    enemy_modifiers: Literal["none", "total", "each"] = "total"
    dice: Literal["public", "gm", "blind"] = "public"
    dc: bool = False


class User(Model):
    name: Key
    online: bool


class WorldFacts(Model):
    combats: Annotated[tuple[Id, ...], Field(max_length=10_000)] = Field(
        (), description="Every combat that exists. One that is missing has been deleted."
    )
    players: Annotated[dict[Id, User], Field(max_length=USERS)] = {}
    edition: Literal[2014, 2024] = 2024
    units: Units = "ft"
    procedure: Procedure = "contest"
    critical: Critical = "margin"
    critical_margin: Annotated[int, Field(ge=1, le=limits.NUMBER)] = 10
    group_threshold: Threshold = "half"
    secrets: Secrets = Field(default_factory=Secrets)
    labels: Annotated[dict[Id, Label], Field(max_length=200)] = Field(
        {}, description="The names of skills and abilities, by id."
    )


class Pool(Model):
    """Something that can be spent. Only the module knows what its id stands for."""

    kind: Literal["slot", "pact", "uses", "hit_dice"]
    name: Label = ""
    left: Natural
    level: Natural = Field(0, description="A slot's level, or the faces of a hit die.")


class Cost(Model):
    pool: Key
    amount: Annotated[int, Field(ge=1, le=limits.NUMBER)]


class Feature(Model):
    """One way to use a spell, scroll, wand or feature."""

    id: Key
    name: Key
    spell_level: Annotated[int, Field(ge=0, le=9)] | None = Field(
        None, description="Null unless it is a spell."
    )
    needs_slot: bool = Field(False, description="Any slot of `spell_level` or higher pays for it.")
    costs: Annotated[tuple[Cost, ...], Field(max_length=10)] = ()
    by_hand: bool = Field(False, description="It costs something that the module cannot spend.")


class Resources(Model):
    model_config = _SHARED

    pools: Annotated[dict[Key, Pool], Field(max_length=_LISTED)] = {}
    features: Annotated[tuple[Feature, ...], Field(max_length=_LISTED)] = ()
