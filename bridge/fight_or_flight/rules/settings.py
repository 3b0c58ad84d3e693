"""A table's house rules: every number that the two procedures use. The defaults are the published ones."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, ValidationError
from pydantic_core import PydanticCustomError

from . import limits
from .fields import (
    AnyCase,
    Critical,
    Exact,
    GivenName,
    NotAFlag,
    Part,
    Quantity,
    Size,
    Threshold,
    Within,
    fold_size_keys,
    likeness,
)
from .phrase import Phrase, say

Bonus: TypeAlias = Annotated[int, NotAFlag, Within(-limits.SETTING, limits.SETTING, whole=True)]
Count: TypeAlias = Annotated[int, NotAFlag, Within(1, limits.SETTING, whole=True)]
Dc: TypeAlias = Annotated[int, NotAFlag, Within(0, limits.SETTING, whole=True)]
Margin: TypeAlias = Annotated[int, NotAFlag, Within(1, limits.NUMBER, whole=True)]
Rate: TypeAlias = Annotated[Quantity, Within(0, limits.SETTING)]
Ratio: TypeAlias = Annotated[Quantity, Within(1, limits.SETTING)]
Weight: TypeAlias = Annotated[Quantity, Within(0, limits.SETTING, above=True)]


@dataclass(frozen=True, kw_only=True)
class Share(Part):
    """What Terrain, Frightened and Inhibited cost, by how much of the Force is affected."""

    some: Bonus = -2
    half: Bonus = -5
    all: Bonus = -10


@dataclass(frozen=True, kw_only=True)
class OutnumberedStep(Part):
    ratio: Ratio
    modifier: Bonus


@dataclass(frozen=True, kw_only=True)
class SpeedStep(Part):
    lead: Rate  # in feet, whatever the encounter's units
    modifier: Bonus


@dataclass(frozen=True, kw_only=True)
class HitDiceStep(Part):
    margin: Count
    dice: Annotated[int, NotAFlag, Within(1, 20, whole=True)]


@dataclass(frozen=True, kw_only=True)
class SizeWeights(Part):
    tiny: Weight = Fraction(1, 2)
    small: Weight = 1
    medium: Weight = 1
    large: Weight = 2
    huge: Weight = 4
    gargantuan: Weight = 8

    def of(self, size: Size) -> Exact:
        return 0 if size == "colossal" else getattr(self, size)


@dataclass(frozen=True, kw_only=True)
class FleeingColossal(Part):
    """Outnumbered, for fleeing a Colossal that is healthy, or has a Legendary Resistance."""

    healthy: Bonus = -5
    resisting: Bonus = -2
    healthy_above: Annotated[Quantity, Within(0, 1)] = Fraction(1, 2)  # of its hit points


@dataclass(frozen=True, kw_only=True)
class ColossalFactors(Part):
    """What Frightened and Inhibited are multiplied by in a Force with a Colossal, by whether one suffers."""

    affected: Rate = 2
    unaffected: Rate = Fraction(1, 2)


@dataclass(frozen=True, kw_only=True)
class SpeedMultipliers(Part):
    legendary: Ratio = 2
    monstrous: Ratio = 2


@dataclass(frozen=True, kw_only=True)
class SacrificeRates(Part):
    per_level: Rate = 1
    per_cr: Rate = Fraction(1, 2)


@dataclass(frozen=True, kw_only=True)
class GroupDc(Part):
    slower: Dc = 5
    equal: Dc = 10
    faster: Dc = 15
    much_faster: Dc = 20


@dataclass(frozen=True, kw_only=True)
class MoraleRules(Part):
    """Ours, for the cue that the foes might break."""

    dc: Dc = 10
    badly_hurt: Annotated[Quantity, Within(0, 1)] = Fraction(1, 2)  # of its hit points, or less


@dataclass(frozen=True, kw_only=True)
class HouseModifier(Part):
    """A standing modifier of the GM's own. With no `condition`, it is a switch in `Encounter.switches`."""

    name: GivenName
    value: Bonus
    applies_to: Annotated[Literal["fleeing", "pursuers", "both"], AnyCase] = "both"
    condition: Annotated[GivenName, AnyCase] | None = None
    # It counts once if any, half or all of the Force have the condition, or once for each that has it.
    heads: Annotated[Literal["any", "half", "all", "each"], AnyCase] = "any"

    @property
    def key(self) -> str:
        """Its `Modifier.name`, which no built-in modifier can share."""
        return f"house:{self.name}"


def distinct(by: str, alike: Callable[[str], str] = likeness) -> AfterValidator:
    def check(entries: list[Any]) -> list[Any]:
        values: Iterable[Hashable] = (getattr(entry, by) for entry in entries)
        if len({alike(each) if isinstance(each, str) else each for each in values}) < len(entries):
            raise PydanticCustomError("repeated", "has two entries with the same {by}", {"by": by})
        return entries

    return AfterValidator(check)


_Few = Field(max_length=limits.STEPS)


@dataclass(frozen=True, kw_only=True)
class Settings(Part):
    critical: Annotated[Critical, AnyCase] = "margin"
    critical_margin: Margin = 10
    barred_after: Count = 2
    share: Share = Share()
    colossal_factors: ColossalFactors = ColossalFactors()
    outnumbered: Annotated[list[OutnumberedStep], _Few, distinct("ratio")] = field(
        default_factory=lambda: [
            OutnumberedStep(ratio=Fraction(3, 2), modifier=-2),
            OutnumberedStep(ratio=2, modifier=-5),
            OutnumberedStep(ratio=10, modifier=-10),
        ]
    )
    size_weights: Annotated[SizeWeights, BeforeValidator(fold_size_keys)] = SizeWeights()
    fleeing_colossal: FleeingColossal = FleeingColossal()
    speed: Annotated[list[SpeedStep], _Few, distinct("lead")] = field(
        default_factory=lambda: [
            SpeedStep(lead=10, modifier=2),
            SpeedStep(lead=30, modifier=5),
            SpeedStep(lead=60, modifier=10),
        ]
    )
    speed_multipliers: SpeedMultipliers = SpeedMultipliers()
    sacrifice: SacrificeRates = SacrificeRates()
    special_per_spell_level: Rate = 1
    hit_dice: Annotated[list[HitDiceStep], Field(min_length=1), _Few, distinct("margin")] = field(
        default_factory=lambda: [
            HitDiceStep(margin=1, dice=3),
            HitDiceStep(margin=4, dice=2),
            HitDiceStep(margin=7, dice=1),
        ]
    )
    house_modifiers: Annotated[list[HouseModifier], _Few, distinct("name")] = field(default_factory=list)
    group_threshold: Annotated[Threshold, AnyCase] = "half"
    group_dc: GroupDc = GroupDc()
    much_faster_ratio: Ratio = 2
    morale: MoraleRules = MoraleRules()

    def suggested_hit_dice(self, margin: int) -> int:
        """The cost to suggest for an escape by this margin. Below every step, the lowest applies."""
        steps = sorted(self.hit_dice, key=lambda step: step.margin)
        return next((step for step in reversed(steps) if margin >= step.margin), steps[0]).dice


class WrongSetting(ValueError):
    def __init__(self, field: str, problem: Phrase) -> None:
        super().__init__(field)
        self.field, self.problem = field, problem


_P = TypeVar("_P", bound=Part)


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def check_settings(data: object) -> Settings:
    """House rules from a settings page or an export. `WrongSetting` has the first problem, as a phrase."""
    return check_part(Settings, data)


def check_part(kind: type[_P], data: object) -> _P:
    try:
        part: _P = _adapter(kind).validate_python(data)
        return part
    except ValidationError as error:
        detail = error.errors()[0]
    where = ".".join(map(str, detail["loc"]))[: limits.NAME_LENGTH] or "settings"
    fault, context = detail["type"], detail.get("ctx", {})
    if fault in ("whole_range", "number_range", "above_range"):
        problem = say(f"wrong_setting.{fault}", field=where, least=context["least"], most=context["most"])
    elif fault == "literal_error":
        choices = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        problem = say("wrong_setting.choice", field=where, choices=choices)
    elif fault in ("too_long", "string_too_long"):
        problem = say("wrong_setting.too_long", field=where, most=context["max_length"])
    elif fault in ("missing", "too_short", "string_too_short"):
        problem = say("wrong_setting.empty", field=where)
    elif fault == "repeated":
        problem = say("wrong_setting.repeated", field=where)
    elif fault == "unexpected_keyword_argument":
        problem = say("wrong_setting.unknown", field=where)
    else:
        problem = say("wrong_setting.shape", field=where)
    raise WrongSetting(where, problem)
