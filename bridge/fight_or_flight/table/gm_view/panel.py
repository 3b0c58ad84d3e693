"""The GM's part of a card, which is also the retreat's entry in the log."""

from ...protocol.views import Panel
from ...rules.phrase import Phrase, say
from ..offers import card_offers
from ..state.retreat import Retreat
from ..state.table import Table


def title(retreat: Retreat) -> Phrase:
    scene, procedure = retreat.scene, say(f"procedure.{retreat.procedure.kind}")
    return say("log.title", force=scene.fleeing.title, procedure=procedure, round=scene.position.round)


def headline(retreat: Retreat) -> Phrase:
    return say(f"outcome.{retreat.procedure.verdict(retreat).ending}")


def foes(retreat: Retreat) -> list[str]:
    """Those who were not the party's: its pursuers, or those who fled from it."""
    scene = retreat.scene
    keys = scene.with_role("opposes") if scene.fleeing.side == "party" else scene.with_role("runs", "stays")
    return [scene.members[key].name for key in keys]


def panel(table: Table, retreat: Retreat) -> Panel:
    made: Panel = {
        "combat": retreat.combat,
        "retreat": retreat.id,
        "time": retreat.time,
        "title": title(retreat),
        "headline": headline(retreat),
        "foes": foes(retreat),
        "scene": retreat.scene.place,
        "void": retreat.void,
        "loss": retreat.procedure.loss_lines(void=retreat.void),
        "notes": [note.phrase for note in retreat.notes],
        "prompts": [offer.question.prompt() for offer in card_offers(table, retreat)],
        "dice": [],
        "contest": None,
        "group": None,
    }
    retreat.procedure.recount(made, table, retreat)
    return made
