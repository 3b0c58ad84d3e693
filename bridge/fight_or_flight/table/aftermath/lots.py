"""Where each creature of the fleeing Force is once the result is in. Every creature has exactly one lot."""

from typing import Literal, TypeAlias

from ..state.retreat import Retreat

# A creature is `held` or `down` until the GM says whether it was left.
Lot: TypeAlias = Literal["away", "carried", "stayed", "left", "held", "down", "surrendered"]


def _unless_held(retreat: Retreat, key: str, lot: Lot) -> Lot:
    freed = retreat.aftermath.freed.get(key)
    if freed or not retreat.scene.members[key].held_by:
        return lot
    return "held" if freed is None else "left"


def lots(retreat: Retreat) -> dict[str, Lot]:
    """For a retreat that has escaped, or a surrender."""
    scene, after = retreat.scene, retreat.aftermath
    if retreat.surrendered:
        own = scene.with_role("runs", "down")
        return {key: "surrendered" if scene.members[key].role == "runs" else "left" for key in own}
    found: dict[str, Lot] = {}
    for key in scene.with_role("runs", "stays"):
        stayed = scene.members[key].role == "stays" and after.stayers != "escape"
        found[key] = "stayed" if stayed else _unless_held(retreat, key, "away")
    for key in scene.with_role("down"):
        carriers_lot = found.get(scene.members[key].carrier or "")
        if not after.down_settled or carriers_lot == "held":
            found[key] = "down"
        else:
            found[key] = _unless_held(retreat, key, "carried") if carriers_lot == "away" else "left"
    return found


def with_lot(retreat: Retreat, *wanted: Lot) -> list[str]:
    return [key for key, lot in lots(retreat).items() if lot in wanted]


def ran(retreat: Retreat) -> list[str]:
    """Those who pay for a narrow escape."""
    return with_lot(retreat, "away")


def are_settled(retreat: Retreat) -> bool:
    return not with_lot(retreat, "held", "down")
