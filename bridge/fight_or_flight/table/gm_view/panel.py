"""The GM's part of a card, which is also the retreat's entry in the log."""

from ...protocol.cards import Card
from ...protocol.log import LogEntry
from ...protocol.snapshot import Snapshot
from ...protocol.views import Panel
from ...rules.phrase import Phrase, say
from ...text.crowds import unnumbered
from ..aftermath import experience, price
from ..aftermath.costs import UNTOLD
from ..contest.breakdown import contest_view, dice_lines
from ..disclosure.known import Known
from ..disclosure.retreat import disclose
from ..group_check.breakdown import progress
from ..group_check.losses import loss_lines
from ..offers import card_offers
from ..player_view.card import card
from ..state.retreat import Retreat
from ..state.table import Table
from .loose_ends import loose_ends, scene_id


def title(retreat: Retreat) -> Phrase:
    scene, procedure = retreat.scene, say(f"procedure.{retreat.way}")
    return say("log.title", force=scene.fleeing.title, procedure=procedure, round=scene.position.round)


def headline(retreat: Retreat) -> Phrase:
    return say(f"outcome.{retreat.ending}")


def foes(retreat: Retreat) -> list[str]:
    """The names of the party's pursuers, or of those who fled from the party."""
    scene = retreat.scene
    keys = scene.with_role("opposes") if scene.fleeing.side == "party" else scene.with_role("runs", "stays")
    return [scene.members[key].name for key in keys]


def unveiled_card(table: Table, retreat: Retreat) -> Card:
    """The card as it would be if nobody were hidden or nameless."""
    scene = retreat.scene
    members = {key: each.model_copy(update={"shown": "name"}) for key, each in scene.members.items()}
    unveiled = retreat.model_copy(update={"frozen": scene.model_copy(update={"members": members})})
    return card(disclose(table, unveiled))


def _account(table: Table, retreat: Retreat) -> list[Phrase]:
    """When all who flee are hidden the card is blank, since every browser has it. This is told instead."""
    if Known(table, retreat).fleeing_title is not None:
        return []
    told = unveiled_card(table, retreat)
    return [told["headline"], told["story"], *told["account"]]


def follows(snapshot: Snapshot) -> object:
    """All that a panel reads from a snapshot: whose turn it is, and who is left to take out or to hide."""
    return snapshot.position, {each.key: each.hidden for each in (*snapshot.creatures, *snapshot.nearby)}


def panel(table: Table, retreat: Retreat) -> Panel:
    made: Panel = {
        "combat": retreat.combat,
        "retreat": retreat.id,
        "time": retreat.time,
        "title": title(retreat),
        "headline": headline(retreat),
        "account": _account(table, retreat),
        "foes": [unnumbered(name) for name in foes(retreat)],
        "scene": retreat.scene.place,
        "void": retreat.void,
        "loss": loss_lines(retreat),
        "scene_id": scene_id(retreat.scene),
        "ends": list(loose_ends(table, retreat)),
        "notes": [note.phrase for note in retreat.notes] + experience.notes(retreat),
        "prompts": [offer.question.prompt() for offer in card_offers(table, retreat)],
        "dice": [],
        "contest": None,
        "group": progress(retreat.group_check, table, retreat) if retreat.group_check.runners else None,
    }
    if retreat.contest.dice:
        contest = retreat.scene.contest
        made["contest"] = contest_view(contest, retreat.scene.title)
        made["dice"] = dice_lines(contest, retreat.contest.rolled(contest), retreat.scene.title)
    return made


def log_entry(table: Table, retreat: Retreat) -> LogEntry:
    """Its panel, and the whole story with nobody hidden."""
    told, paid = unveiled_card(table, retreat), retreat.aftermath.price
    story = [told["story"], *told["account"]] if "story" in told else []
    if paid and paid.draw and not paid.draw.shown:
        story = [line for line in story if UNTOLD not in line["args"].values()]
        story += price.drawn(paid.draw)
    # The first line only says what such an outcome means.
    details = told["lines"][1:] + (experience.worth(table, retreat) if retreat.left_fight else [])
    return {**panel(table, retreat), "story": story, "details": details}
