"""`view(state, viewer)`: all that a page needs to draw itself afresh, down to the dice that are due."""

from fractions import Fraction

from ..protocol.views import Chance, DueRoll, GmView, PlayerView, Window
from ..rules.phrase import Phrase, say
from . import advice, breakdown, prompting
from .lineup import Lineup
from .offers import Offer
from .retreat import Retreat
from .setup_view import setup
from .table import Table


def _status(lineup: Lineup, retreat: Retreat) -> Phrase | None:
    if problem := lineup.problem():
        return problem
    if not lineup.opposing:
        return say("status.unopposed")
    if retreat.start_round:
        return say("status.later", round=retreat.start_round)
    barred = retreat.procedure == "contest" and lineup.contest and lineup.contest.foregone
    return say("then.barred") if barred else None


def _window(table: Table, retreat: Retreat, lineup: Lineup | None) -> Window:
    window: Window = {
        "retreat": retreat.id,
        "watchers": retreat.watchers,
        "procedure": retreat.procedure,
        "status": say(f"status.{retreat.stage}"),
        "setup": None,
        "contest": None,
        "group": None,
        "warnings": [],
        "hints": [],
    }
    if lineup:
        window["status"] = _status(lineup, retreat)
        window["setup"] = setup(lineup, retreat)
        window["contest"] = breakdown.contest_view(lineup.contest) if lineup.contest else None
        window["group"] = breakdown.group_preview(lineup, lineup.group_check) if lineup.group_check else None
        window["warnings"] = advice.warnings(lineup, retreat)
        window["hints"] = advice.worded_hints(lineup, retreat)
    elif retreat.stage == "checks":
        window["group"] = breakdown.group_progress(table, retreat)
    elif retreat.frozen:
        window["contest"] = breakdown.contest_view(retreat.frozen.contest)
    return window


def _shown_escape(window: Window | None) -> Chance | None:
    shown = window and (window["contest"] if window["procedure"] == "contest" else window["group"])
    return shown["escape"] if shown else None


def _party_escape(table: Table, lineup: Lineup | None, window: Window | None) -> Chance | None:
    retreat = table.open
    fleeing = lineup.fleeing if lineup else retreat.frozen.force if retreat and retreat.frozen else None
    if fleeing == table.combat.homes["party"] and (shown := _shown_escape(window)):
        return shown
    if not table.snapshot:
        return None
    party = Lineup(table, None)
    if not party.opposing or party.problem():
        return None
    if table.world.procedure == "group_check" and party.group_check:
        return breakdown.chance(party.group_check.odds()["retreat"])
    contest = party.contest
    assert contest is not None
    return breakdown.chance(Fraction(0) if contest.foregone else contest.escape)


def _due(retreat: Retreat | None, offers: list[Offer]) -> DueRoll | None:
    if retreat and retreat.stage == "rolling":
        for offer in offers:
            roll = offer.buttons[0].roll
            if roll and roll["kind"] == "d20" and not offer.audience:
                return {"prompt": offer.id, "count": roll["count"], "tab": retreat.tab}
    return None


def _players_lines(table: Table, lineup: Lineup | None, window: Window | None) -> list[Phrase]:
    retreat = table.open
    if not retreat or not (retreat.table_asked or retreat.frozen):
        return []
    secrets = retreat.frozen.secrets if retreat.frozen else table.world.secrets
    own = (
        lineup.is_players(lineup.fleeing)
        if lineup
        else bool(retreat.frozen and retreat.frozen.sides[0].players)
    )
    lines = [say("players.flee" if own else "players.pursue")]
    # A group check's odds would give away its DC, and who has passed.
    telling = retreat.procedure == "group_check" and not (secrets.dc and secrets.dice == "public")
    if secrets.odds and not telling and (shown := _shown_escape(window)):
        lines.append(say("players.odds", chance=shown["percent"]))
    return lines


def views(table: Table, lineup: Lineup | None) -> tuple[GmView, dict[str, PlayerView]]:
    """What a GM sees, and what each player with a prompt sees. The other players see nothing."""
    combat, retreat = table.combat, table.open
    offers = list(prompting.offers(table, lineup))
    window = _window(table, retreat, lineup) if retreat else None
    card = None if retreat and retreat.stage == "checks" else combat.last_group_check
    gm: GmView = {
        "combat": combat.id,
        "revision": combat.revision,
        "party_escape": _party_escape(table, lineup, window),
        "window": window,
        "prompts": [
            prompt
            for offer in offers
            for prompt in [offer.prompt(gm=True, urgent=offer.awaited and not table.online(offer.audience))]
            if prompt["choices"]
        ],
        "due": _due(retreat, offers),
        "card": card,
    }
    players: dict[str, PlayerView] = {}
    for offer in offers:
        for user in offer.audience:
            if user not in players:
                lines = _players_lines(table, lineup, window)
                players[user] = {
                    "combat": combat.id,
                    "revision": combat.revision,
                    "lines": lines,
                    "prompts": [],
                    "card": card,
                }
            players[user]["prompts"].append(offer.prompt(gm=False, urgent=offer.awaited))
    return gm, players
