"""What the module reports about a world, and about what an actor can spend."""

from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, model_validator

from ..rules import limits
from ..rules.fields import ProcedureName, Units
from .base import LISTED, USERS, Abbreviation, Id, Key, Label, Model, Natural, at_most


class Secrets(Model):
    """What players may see."""

    odds: bool = False
    enemy_modifiers: Literal["none", "total", "each"] = "total"
    dice: Literal["public", "gm", "blind"] = "public"
    dc: bool = False
    kinds: bool = True  # A foe whose name is hidden is called a goblin, not a humanoid.

    def stricter(self, other: "Secrets") -> "Secrets":
        """All that either of them hides."""
        modifiers, dice = ("none", "total", "each"), ("blind", "gm", "public")
        return Secrets(
            odds=self.odds and other.odds,
            enemy_modifiers=min(self.enemy_modifiers, other.enemy_modifiers, key=modifiers.index),
            dice=min(self.dice, other.dice, key=dice.index),
            dc=self.dc and other.dc,
            kinds=self.kinds and other.kinds,
        )


class User(Model):
    name: Key
    online: bool


def _cut_short(value: Any, levels: int = limits.NESTING) -> Any:
    """A macro can store a rule too deep for a browser's Python to encode. Cut short, it is merely wrong."""
    if isinstance(value, dict):
        return {key: _cut_short(each, levels - 1) for key, each in value.items()} if levels else None
    if isinstance(value, list):
        return [_cut_short(each, levels - 1) for each in value] if levels else None
    return value


class WorldFacts(Model):
    # Every combat that exists. One that is missing has been deleted.
    combats: Annotated[tuple[Id, ...], at_most(10_000)] = ()
    players: Annotated[dict[Id, User], at_most(USERS)] = {}
    cue: bool = False  # Tell the GM when the foes might break and run.
    tables: Annotated[dict[Id, Key], at_most(LISTED)] = {}  # Roll tables' names, by id.
    experience: bool = True  # Characters gain levels by XP.
    edition: Literal[2014, 2024] = 2024
    units: Units = "ft"
    procedure: ProcedureName = "contest"
    rules: Annotated[dict[str, Any], AfterValidator(_cut_short)] = {}  # The house rules as stored, unchecked.
    secrets: Secrets = Field(default_factory=Secrets)
    # The names of skills and abilities, by id.
    labels: Annotated[dict[Abbreviation, Label], at_most(200)] = {}


# How soon what is spent comes back. `turn` covers a recharge, and `day` dawn and dusk.
Recovery: TypeAlias = Literal["turn", "short_rest", "long_rest", "day", "never"]


class Pool(Model):
    """Something that can be spent. Only the module knows what its id stands for."""

    kind: Literal["slot", "pact", "points", "uses", "hit_dice"]
    name: Label = ""
    left: Natural
    level: Natural = 0  # The level that it casts a spell at, or the faces of a hit die.
    # How many spell points one spell of that level takes.
    price: Annotated[int, Field(ge=1, le=limits.NUMBER)] = 1
    recovery: Recovery | None = None  # Null if the sheet does not say.

    def casts(self, level: int) -> bool:
        """Whether it can pay for a spell of this level now."""
        return self.kind in ("slot", "pact", "points") and self.left >= self.price and self.level >= level


class Cost(Model):
    pool: Key
    amount: Annotated[int, Field(ge=1, le=limits.NUMBER)]


class Vitals(Model):
    """What an actor can lose. Each pool comes with all that it holds, and is null if that is nothing."""

    damage: Natural = 0  # What is left of the damage after its resistances.
    temporary_hp: Cost | None = None
    hp: Cost | None = None
    stamina: Cost | None = None  # The levels of exhaustion between it and death.
    tireless: bool = False  # It is immune to exhaustion.


class Feature(Model):
    """One way to use a spell, scroll, wand or feature."""

    id: Key
    name: Key
    spell_level: Annotated[int, Field(ge=0, le=9)] | None = None  # Null unless it is a spell.
    needs_slot: bool = False  # Any slot of `spell_level` or higher pays for it.
    costs: Annotated[tuple[Cost, ...], at_most(10)] = ()
    by_hand: bool = False  # It costs something that the module cannot spend.
    identifier: Label = ""  # dnd5e's; of the spell, where an item casts one.
    # Before translation, import or renaming. Where an item casts a spell, the spell's.
    other_names: Annotated[tuple[Key, ...], at_most(10)] = ()
    activity: Label = ""  # The activity's id, where the item is listed more than once.
    activity_name: Label = ""  # Empty for a spell, and for an activity that nobody named.
    concentration: bool = False  # Using it begins concentration.
    consumable: bool = False  # It is a potion, a scroll or the like, and is used up.
    activation: Label = ""  # dnd5e's activation type, unless it is an action.
    unidentified: bool = False  # Its owner does not know what it does.
    statuses: Annotated[tuple[Key, ...], at_most(limits.CONDITIONS)] = ()  # Those that its effects give.
    speed: Literal["faster", "slower"] | None = None  # What its effects do to movement.
    on_self: bool = False  # Its effects are for its user.


class Resources(Model):
    pools: Annotated[dict[Key, Pool], at_most(LISTED)] = {}
    features: Annotated[tuple[Feature, ...], at_most(LISTED)] = ()
    hit_dice_unknown: bool = False  # Its hit dice could not be read.
    # Traits and gear that have no use at a price.
    others: Annotated[tuple[Feature, ...], at_most(LISTED)] = ()

    def __hash__(self) -> int:
        """It is never changed, so what is worked out from it can be cached."""
        return hash((len(self.features), *(pool.left for pool in self.pools.values())))


class SavedEffect(Model):
    actor: Key
    source: Annotated[str, Field(max_length=100_000)]  # As Foundry stores it, in JSON.


class Concentration(Model):
    """One spell that a creature is keeping up, with all that is needed to put it back."""

    id: Id
    name: Key
    # The caster's own first, and then those on its targets.
    effects: Annotated[tuple[SavedEffect, ...], at_most(100)]
    more: bool = False  # Something that is not saved depends on it too, such as a template.


class Stock(Model):
    """What the actors of a combat have now. Alike actors share one entry of `kits`."""

    kits: Annotated[tuple[Resources, ...], at_most(limits.CREATURES)]
    # The index into `kits`, by the actor's UUID.
    actors: Annotated[dict[Key, Natural], at_most(limits.CREATURES)]

    @model_validator(mode="after")
    def _each_has_a_kit(self) -> Self:
        if any(index >= len(self.kits) for index in self.actors.values()):
            raise ValueError("an actor names a kit that is not there")
        return self

    def by_actor(self) -> dict[str, Resources]:
        return {actor: self.kits[index] for actor, index in self.actors.items()}
