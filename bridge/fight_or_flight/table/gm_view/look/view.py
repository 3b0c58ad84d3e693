"""All that a look shows."""

from collections.abc import Iterator

from ....protocol.look import AskLook, Look, PlaceChange
from ....protocol.refusal import Refusal
from ....protocol.snapshot import Ground
from ....protocol.views import chance
from ....rules.fields import ProcedureName
from ....rules.phrase import Phrase, say
from ...draft.forecast import lineup_if_it_fled
from ...forces.lineup import Lineup
from ...procedures import PROCEDURES
from ...state.combat import ASIDE
from ..warnings import warnings
from . import fight
from .outlook import Outlook, escape, outlook, verdict


def _switches(ground: Ground) -> Iterator[PlaceChange]:
    place, difficult = ground.place, ground.difficult
    yield PlaceChange(
        name="difficult_terrain", on=difficult, place=place, difficult=not difficult, escapes={}
    )
    for name in ("enclosed", "underwater"):
        on = name == place
        yield PlaceChange(name=name, on=on, place="open" if on else name, difficult=difficult, escapes={})


def _places(party: Lineup, now: dict[ProcedureName, Outlook]) -> Iterator[PlaceChange]:
    for change in _switches(party.table.seen.ground):
        ground = Ground(place=change["place"], difficult=change["difficult"])
        there = lineup_if_it_fled(fight.on_ground(party.table, ground), party.fleeing)
        for kind, here in now.items():
            odds = escape(there, kind)
            if odds is not None and odds != here.escape:
                change["escapes"][kind] = chance(odds)
        yield change


def _warnings(party: Lineup) -> list[Phrase]:
    """Each is given once, however many copies of a creature it is true of."""
    aside = (
        say("look.not_counted", name=each.name, why=say("aside.summon"))
        for each in party.roster.facts_in(ASIDE)
    )
    return list({repr(each): each for each in (*aside, *warnings(party))}.values())


def look(asked: AskLook) -> Look:
    table = fight.table_for(asked)
    party, foes = (lineup_if_it_fled(table, force) for force in ("party", "enemies"))
    for side in (party, foes):
        if not side.own.heads:
            raise Refusal("invalid", say("look.nobody", force=side.title(side.own.force)))
    frailest = fight.could_be_down(party)
    keys = [each.key for each in frailest]
    down = asked.down if asked.down in keys else next(iter(keys), None)
    spent_party = lineup_if_it_fled(fight.spent(table, down), "party")
    now, spent = ({kind: outlook(each, kind) for kind in PROCEDURES} for each in (party, spent_party))
    for kind, late in spent.items():
        if (late.escape or 0) > (now[kind].escape or 0):
            late.view["notes"].append(say("look.higher"))
    usual = table.world.procedure if now[table.world.procedure].escape is not None else "contest"
    return {
        "verdict": verdict(usual, now, spent[usual]),
        "procedure": usual,
        "now": {kind: each.view for kind, each in now.items()},
        "spent": {kind: each.view for kind, each in spent.items()},
        "down": down,
        "could_be_down": [{"key": each.key, "name": each.name} for each in frailest],
        "places": list(_places(party, now)),
        "foes": outlook(foes, "contest").view,
        "warnings": _warnings(party),
    }
