"""Each creature's part before the dice: staying behind, and contributing."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ...protocol.commands import ReadResources
from ...protocol.incoming import Ack
from ...rules.contest import Contest
from ...rules.contributions import Other, worth
from ...rules.creatures import Standing
from ...rules.encounter import Creature
from ...rules.phrase import Phrase, percent, say, signed
from ..forces.lineup import Lineup
from ..prompts.offer import Offer
from ..prompts.question import Reply
from ..state.contest import ContestState, CreaturePart
from ..state.retreat import Retreat
from ..state.table import Table
from ..writes import Purpose
from . import pledges
from .menu import BEST_SHOWN
from .questions import PartSheet, part_question


def _take_kit(table: Table, retreat: Retreat, ack: Ack) -> None:
    if retreat.stage == "draft":
        retreat.contest.resources |= ack.resources


_READ_KIT = Purpose("pick", then=_take_kit)


def accept_proposal(part: CreaturePart) -> None:
    if proposal := part.proposal:
        part.pledge, part.stays = proposal.pledge or part.pledge, proposal.stays or part.stays
        part.proposal, part.step, part.refused, part.answers = None, "answered", False, part.answers + 1


def decide(state: ContestState, table: Table, retreat: Retreat, key: str, what: str) -> CreaturePart:
    """Apply a choice to a creature's part. `_answer` adds whatever was picked or typed with it."""
    actor, part = table.facts_of(key).actor, state.parts.setdefault(key, CreaturePart())
    part.answers, part.step = part.answers + 1, "answered"
    match what:
        case "volunteer":
            part.step = "volunteering"
        case "contribute":
            part.step, part.refused = "picking", False
            if actor not in table.resources:
                state.resources.pop(actor, None)
                _READ_KIT.send(table, retreat, ReadResources(actors=[actor]))
        case "back":
            part.step = "answered" if (part.stays or part.pledge) and not part.proposal else "asked"
        case "stay" | "run":
            part.stays = what == "stay"
        case "accept_plan":
            accept_proposal(part)
        case "anyway" if part.pledge:
            part.pledge.gone, part.pledge.costs, part.pledge.by_hand = False, [], True
        case "withdraw" | "refuse":
            part.pledge, part.refused = None, what == "refuse"
    if part.step == "answered":
        part.proposal = None
    return part


def _answer(state: ContestState, table: Table, retreat: Retreat, sheet: PartSheet, reply: Reply) -> None:
    part = decide(state, table, retreat, sheet.key, reply.choice)
    if reply.choice == "pick" and sheet.kit:
        part.pledge = pledges.picked(table, sheet.key, sheet.kit, reply)
    elif reply.choice == "price" and part.pledge:
        part.pledge.contribution = Other(kind="other", bonus=reply.required("bonus"))
    elif reply.choice.startswith("use"):
        uses = sheet.best[int(reply.choice.removeprefix("use"))].uses
        use = next((each for each in uses if each.id == reply.texts.get(reply.choice)), uses[0])
        part.pledge, part.refused = pledges.pledge_of(table, sheet.key, use, use.contribution), False


def odds_if_it_stays(contest: Contest, creature: Creature, name: str = "") -> list[Phrase]:
    then = contest.changed([creature], lambda each: replace(each, stays_behind=True))
    return [
        say("volunteer.party", before=percent(contest.escape), after=percent(then.escape)),
        say("volunteer.own", name=name or creature.name, chance=percent(then.odds()["stayers_escape"])),
    ]


def _proposal_lines(part: CreaturePart, table: Table) -> list[Phrase]:
    proposal, lines = part.proposal, []
    if proposal and (pledge := proposal.pledge) and pledge.contribution:
        lines.append(
            say("plan.yours", name=pledge.name, bonus=signed(worth(pledge.contribution, table.rules)))
        )
    return lines + [say("plan.yours_stay")] * bool(proposal and proposal.stays)


def sheets(
    state: ContestState,
    lineup: Lineup,
    if_it_stays: Callable[[Creature], list[Phrase]],
    counts_as_running: Callable[[Standing], bool] = lambda _: True,
) -> Iterator[PartSheet]:
    """A sheet for each creature whose player is asked, or for which the GM has begun to answer."""
    table, contest = lineup.table, lineup.contest
    if not contest or contest.foregone or not (lineup.draft.table_asked or state.parts):
        return
    runners = [member for member in lineup.own.runners if counts_as_running(member)]
    fleeing, pursuing = (pledges.chase_of(lineup, pursuing=each) for each in (False, True))
    for muster in (lineup.own, *lineup.opponents):
        flees = muster is lineup.own
        # Nobody is asked to help against those whom they cannot see.
        asked = lineup.draft.table_asked and (flees or not lineup.is_hidden(lineup.own.force))
        for member in muster.members:
            creature, key = member.creature, member.creature.id
            part = state.parts.get(key) or CreaturePart()
            audience = list(table.facts[key].owners) if asked else []
            if not (audience or part.pledge or part.step == "picking"):
                continue
            pledge, found = part.pledge, pledges.kit(state, table, key, fleeing if flees else pursuing)
            may_stay = flees and any(each is not member for each in runners[:2])
            weighing = may_stay and (
                part.step == "volunteering" or bool(part.proposal and part.proposal.stays)
            )
            staying = if_it_stays(creature) if weighing else []
            yield PartSheet(
                key=key,
                name=creature.name,
                audience=audience,
                step=part.step,
                answers=part.answers,
                stays=creature.stays_behind,
                may_stay=may_stay,
                helpless=member.helpless,
                refused=part.refused,
                offered=pledges.pledge_line(pledge, table.rules) if pledge else None,
                gone=bool(pledge and pledge.gone),
                waiting=bool(pledge and not pledge.contribution),
                suggested=pledge.suggested if pledge else None,
                proposal=_proposal_lines(part, table) + (staying if part.proposal else []),
                if_it_stays=staying,
                kit=found,
                best=list(found.helpful[:BEST_SHOWN]) if found else [],
                rules=table.rules,
            )


def offers(state: ContestState, lineup: Lineup) -> Iterator[Offer]:
    if contest := lineup.contest:
        for sheet in sheets(state, lineup, partial(odds_if_it_stays, contest)):
            question = part_question(lineup.retreat.id, sheet, gm=True)
            yield Offer(question, partial(_answer, state, lineup.table, lineup.retreat, sheet))
