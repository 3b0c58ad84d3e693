"""What each use costs in a plan, which is more than it costs to spend. `escapes.toml` has the figures."""

from collections.abc import Collection, Mapping
from typing import Literal, TypeAlias

from .chase import Chase, Doubt
from .escapes import HOWS, Help, price_of
from .means import Use

Uses: TypeAlias = Mapping[str, Mapping[str, Use]]  # by creature, and then by id

_CROWD = 3


def doubt(use: Use, chase: Chase) -> Doubt | Literal["guessed"] | None:
    if not use.help or use.patients:
        return None
    return "guessed" if use.help.guessed else chase.doubt(use.help)


def reluctance(use: Use, help_: Help) -> int:
    """It settles a tie between plans of one cost."""
    return HOWS.index(help_.how) + len(HOWS) * (use.upcast + ("touch" in help_.traits))


def _rescuers(uses: Uses) -> set[str]:
    """Those to whom the rescue falls: who can help the most at the lowest cost, until all are helped."""
    rescues = [(key, use) for key, own in uses.items() for use in own.values() if use.rescued]
    found, helped = set[str](), set[str]()
    for key, use in sorted(rescues, key=lambda each: (-len(each[1].rescued), each[1].cost)):
        if key not in found and not use.rescued <= helped:
            found.add(key)
            helped |= use.rescued
    return found


def _outlay(use: Use, own: Collection[Use]) -> float:
    """A Focus Point costs the same whatever it buys, so the lesser use is no saving."""
    if use.feature.needs_slot or not use.costs or use.patients:
        return use.cost
    return max(each.cost for each in own if (each.costs, each.ends) == (use.costs, use.ends))


def _drawbacks(use: Use, chase: Chase, foes: int) -> float:
    """Any gain is worth having for nothing, so only a doubt counts against what is free."""
    if not (use.help and use.cost):
        return price_of("doubt") * bool(doubt(use, chase))
    traits = use.help.traits
    return (
        price_of("doubt") * bool(doubt(use, chase))
        + price_of("stray") * ("single" in traits and foes >= _CROWD)
        + price_of("outflown") * ("flight" in traits and all(foe.flying for foe in chase.foes))
        + price_of("flat") * use.idle_levels(chase.edition)
    )


def _own_prices(own: Mapping[str, Use], chase: Chase, foes: int, *, rescues: bool) -> dict[str, float]:
    """One that can slip free must do so anyway. So the cheapest way is free, and every plan has it."""
    most = max((len(use.rescued) for use in own.values()), default=0)
    must_pay = min((use.cost for use in own.values() if use.slips_free), default=0)
    return {
        id_: _outlay(use, own.values())
        - must_pay
        + price_of("neglect") * rescues * (most - len(use.rescued))
        + _drawbacks(use, chase, foes)
        for id_, use in own.items()
    }


def prices(uses: Uses, chase: Chase, foes: int) -> dict[str, dict[str, float]]:
    rescuers = _rescuers(uses)
    return {key: _own_prices(own, chase, foes, rescues=key in rescuers) for key, own in uses.items()}
