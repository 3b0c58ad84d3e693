"""The contest's main buttons, its status in the window, and what can follow a roll that fails."""

from collections.abc import Iterator
from copy import deepcopy
from fractions import Fraction
from functools import partial

from ...protocol.commands import EndTurn, SetTurn
from ...protocol.views import Window
from ...rules.chances import bonus_needed
from ...rules.contest import Contest
from ...rules.encounter import Encounter
from ...rules.phrase import Phrase, say
from ..announcement import announce
from ..forces.lineup import Lineup
from ..lifecycle import main_offer, open_retreat
from ..prompts.question import Offer, Question, Reply, choice
from ..state.retreat import Retreat, Write
from ..state.table import Table
from ..writes import SET_TURN, Chore, Purpose
from . import breakdown, castings, dice, hints, parts, plans, votes
from .cast import Cast
from .questions import gm_rolled_question


def chance(lineup: Lineup) -> Fraction:
    return contest.escape if (contest := lineup.contest_to_roll) else Fraction(0)


def _main_offer(table: Table, retreat: Retreat, lineup: Lineup | None) -> Offer:
    state, contest = retreat.contest, lineup.contest if lineup and not lineup.problem() else None
    if not (lineup and contest):
        return main_offer(table, retreat, [], state.tries)

    def ask(_: Reply) -> None:
        retreat.draft.table_asked = True
        retreat.draft.pin(lineup.fleeing)
        table.combat.calls.clear()

    def tell_hopeless(_: Reply) -> None:
        state.told_hopeless = True
        announce(table, say("card.hopeless.title"), say("card.hopeless.text"))

    choices = [choice("roll", say(f"choice.{contest.foregone or 'roll'}"), primary=True)]
    if not retreat.draft.table_asked and any(facts.owners for facts in table.facts.values()):
        choices.append(choice("ask"))
    hopeless = not contest.foregone and bonus_needed(contest.leads)
    if hopeless and not state.told_hopeless and lineup.roster.forces[lineup.fleeing].side == "party":
        choices.append(choice("hopeless"))
    roll = partial(dice.roll, state, table, retreat)
    return main_offer(table, retreat, choices, state.tries, roll=roll, ask=ask, hopeless=tell_hopeless)


def offers(table: Table, retreat: Retreat, lineup: Lineup | None) -> Iterator[Offer]:
    state = retreat.contest
    if lineup:
        yield from votes.offers(lineup)
        yield from parts.offers(state, lineup)
    yield from dice.offers(state, table, retreat)
    yield from castings.owners_offers(table, retreat)
    if retreat.is_open:
        yield _main_offer(table, retreat, lineup)
    elif state.gm_rolled and not state.roller_told:
        told = Question(gm_rolled_question(retreat.id, "").id)
        yield Offer(told, lambda _: setattr(state, "roller_told", True))
    # Advice is slow to work out, and the search for an answer's offer stops when it finds it.
    if lineup and (contest := lineup.contest_to_roll):
        cast = Cast(lineup, contest)
        advice = plans.advice(cast)
        yield from advice.offers
        yield from hints.offers(cast, advice.escape)


def _needs_asking(tied: Retreat) -> bool:
    """Parts do not outlast a tie: what was spent is gone, and a volunteer must see the new odds."""
    return any(part.stays or part.pledge for part in tied.contest.parts.values())


def _try_again(table: Table, tied: Retreat, reply: Reply) -> None:
    tied.contest.retries += 1
    retreat = open_retreat(table, reply.click.user, "contest")
    retreat.contest.roller, draft = tied.contest.roller, retreat.draft
    draft.fleeing, draft.giver = tied.draft.fleeing, tied.scene.giver
    for name in ("rout", "carriers", "willing", "assumed", "votes", "decided"):
        setattr(draft, name, deepcopy(getattr(tied.draft, name)))
    if _needs_asking(tied):
        draft.table_asked = tied.draft.table_asked
    else:
        dice.roll(retreat.contest, table, retreat, reply)


def _end_turn(table: Table, retreat: Retreat, _: Reply) -> None:
    retreat.aftermath.turn_ended = True
    _END_TURN.send(table, retreat, EndTurn(combat=retreat.combat, expected=retreat.scene.position))


def _give_turn_back(table: Table, retreat: Retreat, write: Write) -> None:
    if write.position:
        back = SetTurn(combat=retreat.combat, expected=write.position, to=retreat.scene.position)
        SET_TURN.send(table, retreat, back)


_END_TURN = Purpose("end_turn", Chore("failed.end_turn", "turn_ended_by_hand"), undo=_give_turn_back)


def card_offers(table: Table, retreat: Retreat) -> Iterator[Offer]:
    """After a tie they may try again. A failure ends the turn of whoever gave the order."""
    if not table.still_at(retreat):
        return
    scene = retreat.scene
    same_force = retreat.draft.rout or scene.force in table.combat.forces
    if retreat.outcome == "tie" and table.combat.latest == retreat.id and not table.open and same_force:
        again = choice("again", say("choice.set_up_again") if _needs_asking(retreat) else None, primary=True)
        question = Question(f"{retreat.id}:again:{retreat.contest.retries}", [again])
        yield Offer(question, partial(_try_again, table, retreat))
    giver = scene.members.get(scene.giver or "")
    stopped = retreat.outcome in ("fight_success", "fight_critical") and not retreat.aftermath.turn_ended
    if stopped and table.exists and giver and giver.combatant and giver.combatant == scene.position.combatant:
        button = choice("end_turn", say("choice.end_turn", name=giver.name), primary=True)
        yield Offer(Question(f"{retreat.id}:turn:0", [button]), partial(_end_turn, table, retreat))


def _warnings(lineup: Lineup, contest: Contest) -> Iterator[Phrase]:
    if bonus := bonus_needed(contest.leads):
        yield say("hopeless.needed", bonus=f"+{bonus}")
    for key, part in lineup.retreat.contest.parts.items():
        pledge = part.pledge
        if pledge and key in lineup.creatures and (pledge.gone or not pledge.contribution):
            why = "gone" if pledge.gone else "unpriced"
            yield say(f"warning.{why}", name=lineup.creatures[key].name, feature=pledge.name)
    yield from contest.warnings(lineup.title)


def describe(window: Window, table: Table, retreat: Retreat, lineup: Lineup | None) -> None:
    if lineup is None:
        window["status"] = say("status.verifying" if retreat.contest.verifying else "status.rolling")
        window["contest"] = breakdown.contest_view(retreat.scene.contest, retreat.scene.title)
        return
    contest = lineup.contest
    if contest and contest.foregone == "barred":
        window["status"] = window["status"] or say("then.barred")
    elif contest and not contest.foregone:
        window["warnings"] += _warnings(lineup, contest)
    if lineup.position.round and lineup.giver and lineup.giver != table.on_turn:
        window["warnings"].append(say("warning.off_turn", name=lineup.creatures[lineup.giver].name))


def replay(retreat: Retreat) -> Encounter:
    return retreat.scene.encounter.model_copy(update={"dice": retreat.contest.faces})
