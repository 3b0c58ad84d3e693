"""Those who get away or surrender leave the fight. They are back if the result is undone or corrected."""

from ..state.aftermath import Departure
from ..state.combat import Combat
from ..state.retreat import Retreat


def _is_away(retreat: Retreat) -> bool:
    return retreat.left_fight and not retreat.void


def follow_result(combat: Combat, retreat: Retreat) -> None:
    away, aftermath = _is_away(retreat), retreat.aftermath
    if away and not aftermath.departure:
        aftermath.departure = _depart(combat, retreat)
    elif not away and aftermath.departure:
        _come_back(combat, retreat.id, aftermath.departure)
        aftermath.departure = None


def follow_stored(combat: Combat, retreat: Retreat) -> None:
    """For an old copy of a combat, which may have missed an undo or a correction."""
    if not _is_away(retreat):
        routed = [key for key, place in combat.places.items() if place == retreat.id]
        for force in list(combat.forces):
            _come_back(combat, retreat.id, Departure(force=force, places=dict.fromkeys(routed)))


def _depart(combat: Combat, retreat: Retreat) -> Departure:
    if rout := retreat.draft.rout:
        departure = Departure(
            force=retreat.id, places={key: combat.places.get(key) for key in rout.creatures}
        )
        combat.forces[retreat.id] = rout.force.model_copy(update={"got_away": retreat.id}, deep=True)
        combat.places |= dict.fromkeys(rout.creatures, retreat.id)
        return departure
    force_id = retreat.scene.force
    # A home Force stays, for newcomers.
    if force_id in combat.forces and force_id not in combat.homes.values():
        combat.forces[force_id].got_away = combat.forces[force_id].got_away or retreat.id
    return Departure(force=force_id)


def _come_back(combat: Combat, retreat: str, departure: Departure) -> None:
    force = combat.forces.get(departure.force)
    if not force or force.got_away != retreat:
        return
    force.got_away = None
    for key, was in departure.places.items():
        if combat.places.get(key) == departure.force:
            del combat.places[key]
            if was and was in combat.forces:
                combat.places[key] = was
    if departure.places and departure.force not in combat.places.values():
        del combat.forces[departure.force]
