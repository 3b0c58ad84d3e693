"""The GM's part of a card, which is also the retreat's entry in the log."""

from ..protocol.views import Panel
from ..rules.contest import Contest
from ..rules.phrase import Phrase, say
from . import aftermath, breakdown, card, rolling
from .retreat import Retreat
from .table import Table


def _dice(retreat: Retreat, contest: Contest) -> list[Phrase]:
    dice = rolling.rolled(retreat, contest)
    lines = [
        say(
            "dice.pairing",
            force=pairing.against,
            flight_dice=[str(face) for face in dice.flight],
            flight=min(dice.flight) + pairing.flight.total,
            fight_die=die,
            fight=die + pairing.fight.total,
        )
        for pairing, die in zip(contest.pairings, dice.fights, strict=True)
    ]
    if dice.second_flight:
        lines.append(say("card.second_flight", dice=[str(face) for face in dice.second_flight]))
    return lines


def loss_lines(retreat: Retreat) -> list[Phrase]:
    loss = retreat.loss
    if not loss or not loss.title:
        return []
    lines = [say("loss.settled" if loss.settled else "loss.unsettled", text=loss.title)]
    return lines + [
        say(f"loss.{name}", text=text) for name, text in (("hint", loss.hint), ("note", loss.note)) if text
    ]


def title(retreat: Retreat) -> Phrase:
    scene, procedure = retreat.scene, say(f"procedure.{retreat.procedure}")
    return say(
        "log.title", force=scene.encounter.fleeing_force.name, procedure=procedure, round=scene.position.round
    )


def headline(retreat: Retreat) -> Phrase:
    return say(f"outcome.{card.ending(retreat)}")


def panel(table: Table, retreat: Retreat) -> Panel:
    contest = retreat.scene.contest if retreat.dice else None
    return {
        "combat": retreat.combat,
        "retreat": retreat.id,
        "time": retreat.time,
        "title": title(retreat),
        "headline": headline(retreat),
        "void": retreat.void,
        "loss": loss_lines(retreat),
        "notes": retreat.notes,
        "prompts": [offer.prompt(gm=True) for offer in aftermath.offers(table, retreat)],
        "dice": _dice(retreat, contest) if contest else [],
        "contest": breakdown.contest_view(contest) if contest else None,
        "group": breakdown.group_progress(table, retreat) if retreat.runners else None,
    }
