"""All that a GM's page needs to draw itself afresh, down to the dice that are due."""

from collections.abc import Collection

from ...protocol.views import Chance, DueRoll, GmView, Window, chance
from ...rules.phrase import say
from ..aftermath.wrap_up import fight_is_over
from ..contest.breakdown import contest_view
from ..draft.forecast import forecast, lineup_if_it_fled
from ..forces.lineup import Lineup
from ..group_check.breakdown import preview
from ..offers import table_offers
from ..procedures import procedure_of
from ..prompts.question import Offer
from ..state.retreat import Retreat
from ..state.table import Table
from .setup import setup
from .warnings import warnings

PROMPTS_SENT = 100  # the rest come as these are answered


def _window(table: Table, retreat: Retreat, lineup: Lineup | None) -> Window:
    window: Window = {
        "retreat": retreat.id,
        "watchers": retreat.draft.watchers,
        "procedure": retreat.procedure.kind,
        "status": None if lineup or table.busy else say("status.open"),
        "setup": None,
        "contest": None,
        "group": None,
        "warnings": [],
    }
    if lineup:
        window["setup"] = setup(lineup)
        window["status"] = lineup.problem() or (None if lineup.opponents else say("status.unopposed"))
        # The window shows the odds of both procedures, whichever is chosen.
        if lineup.contest:
            window["contest"] = contest_view(lineup.contest, lineup.title)
        if lineup.opponents and not lineup.problem_with("group_check"):
            window["group"] = preview(table, lineup.group_check)
    if lineup or table.busy:
        procedure_of(retreat).describe(window, table, retreat, lineup)
    if lineup:
        window["warnings"] += warnings(lineup)
    return window


def _party_escape(table: Table, lineup: Lineup | None) -> Chance | None:
    party = table.combat.homes["party"]
    if not table.snapshot or (not table.open and fight_is_over(table)):
        return None
    if table.busy and table.open and table.open.scene.force == party:
        return None
    if not lineup or lineup.fleeing != party:
        lineup = lineup_if_it_fled(table, party)
    found = forecast(lineup)
    return chance(found[1]) if found else None


def _due(offers: list[Offer], tabs: Collection[str], writer: str) -> DueRoll | None:
    for offer in offers:
        roll = offer.question.choices[0].get("roll") if offer.due_in else None
        if offer.due_in and roll and roll["kind"] == "d20":
            tab = offer.due_in if offer.due_in in tabs else writer
            return {"prompt": offer.question.id, "count": roll["count"], "tab": tab}
    return None


def gm_view(table: Table, lineup: Lineup | None, tabs: Collection[str], writer: str) -> GmView:
    """`tabs` are the GM tabs that are linked. The `writer` rolls the dice of any tab that has gone."""
    offers = list(table_offers(table, lineup))
    asked = [each.question for each in offers if each.question.choices or each.question.text]
    footer = [each for each in asked if each.place == "footer"]
    asked = [each for each in asked if each.place != "footer"][:PROMPTS_SENT] + footer
    latest = table.combat.latest or ""
    return {
        "combat": table.combat.id,
        "revision": table.combat.revision,
        "party_escape": _party_escape(table, lineup),
        "window": _window(table, table.open, lineup) if table.open else None,
        "prompts": [each.prompt(urgent=each.awaited and not table.online(each.audience)) for each in asked],
        "result": None if table.open else next((each.id for each in table.asking), None),
        "due": _due(offers, tabs, writer),
        "card": latest
        if not table.busy and any(each.id.startswith(f"{latest}:") for each in asked)
        else None,
    }
