"""From the GM's click to the prisoners. A Force with players' creatures needs each of those players' yes."""

from collections.abc import Iterator
from functools import partial

from ...protocol.views import Window
from ...rules.phrase import say
from ..forces import ledger
from ..forces.carriers import fallen
from ..forces.lineup import Lineup
from ..forces.scene import freeze
from ..lifecycle import main_offer, switch_procedure
from ..prompts.question import Offer, Question, Reply, choice, poll
from ..state.retreat import Retreat, Surrender
from ..state.table import Table


def answers(lineup: Lineup) -> dict[str, bool | None]:
    """By player. The owner of one who is down is asked too, since that one is given up with the rest."""
    table, surrender = lineup.table, lineup.retreat.surrender or Surrender()
    creatures = [*(member.creature for member in lineup.own.members), *fallen(lineup)]
    owners = (user for each in creatures for user in table.facts[each.id].owners)
    return {user: surrender.agreed.get(user) for user in table.players_among(owners)}


def questions(lineup: Lineup) -> Iterator[Question]:
    for user, agrees in answers(lineup).items():
        id_, name = f"{lineup.retreat.id}:consent{user}", lineup.table.player_name(user)
        yield poll(id_, "surrender.{state}", user, name, agrees, yes="agree", no="resist")


def _conclude(table: Table, retreat: Retreat) -> None:
    # What was offered for a flight is not spent, and a group check's need of characters does not apply.
    retreat.contest.parts = {}
    switch_procedure(retreat, "contest")
    scene = freeze(table, retreat)
    for member in scene.members.values():
        member.carrier = None
    retreat.stage, retreat.outcome = "done", "surrender"
    retreat.aftermath.fates = dict.fromkeys(scene.with_role("runs"), "captured")
    ledger.enter(table.combat, retreat)


def propose(lineup: Lineup) -> None:
    """It happens at once, unless some player has yet to agree."""
    table, retreat = lineup.table, lineup.retreat
    retreat.surrender = retreat.surrender or Surrender()
    retreat.draft.pin(lineup.fleeing)
    retreat.draft.table_asked, retreat.group_check.start_round = False, None
    table.combat.calls.clear()
    if all(answers(lineup).values()):
        _conclude(table, retreat)


def proposal(lineup: Lineup) -> Iterator[Offer]:
    """The button in the window of a draft."""
    if lineup.own.heads and not lineup.retreat.surrender:
        button = choice("surrender", say("surrender.instead", force=lineup.title(lineup.own.force)))
        question = Question(f"{lineup.retreat.id}:surrender:0", [button], look="surrender")
        yield Offer(question, lambda _: propose(lineup), as_seen=("surrender",))


def _record(lineup: Lineup, surrender: Surrender, user: str, reply: Reply) -> None:
    surrender.agreed[user] = reply.choice == "agree"
    propose(lineup)


def offers(table: Table, retreat: Retreat, lineup: Lineup | None) -> Iterator[Offer]:
    if not (retreat.is_open and retreat.surrender):
        return
    choices = [choice("back")]
    if lineup and lineup.own.heads:
        for question in questions(lineup):
            yield Offer(question, partial(_record, lineup, retreat.surrender, question.audience[0]))
        if all(answers(lineup).values()):  # The GM has taken out whoever would not.
            choices.insert(0, choice("surrender", primary=True))
    yield main_offer(
        table,
        retreat,
        choices,
        back=lambda _: setattr(retreat, "surrender", None),
        surrender=lambda _: _conclude(table, retreat),
    )


def describe(window: Window, table: Table, retreat: Retreat, lineup: Lineup | None) -> None:
    if lineup and lineup.own.heads:
        given = answers(lineup)
        against = [table.player_name(user) for user, agrees in given.items() if agrees is False]
        waiting = say("surrender.ready" if all(given.values()) else "surrender.waiting")
        window["status"] = say("surrender.refused", names=against) if against else waiting
