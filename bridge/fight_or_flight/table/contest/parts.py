"""Each creature's part before the dice: staying behind, and contributing."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ...protocol.commands import ReadResources
from ...protocol.incoming import Ack
from ...rules.contest import Contest
from ...rules.contributions import Other, worth
from ...rules.encounter import Creature
from ...rules.phrase import Phrase, percent, say, signed
from ..forces.lineup import Lineup
from ..forces.scene import runs_unseen
from ..prompts.question import Offer, Reply
from ..state.contest import ContestState, CreaturePart, Proposal
from ..state.retreat import Retreat
from ..state.table import Table
from ..writes import Purpose
from . import pledges
from .kits import Kits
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
    part.answers, part.step, part.asked_again = part.answers + 1, "answered", False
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


def asked_by_plan(state: ContestState, contest: Contest) -> list[Creature]:
    """Those who have yet to answer for their share."""
    creatures = (member.creature for member in contest.fleeing.members)
    return [each for each in creatures if each.id in state.parts and state.parts[each.id].proposal]


def if_all_accept(state: ContestState, contest: Contest) -> Contest:
    def accepting(creature: Creature) -> Creature:
        share = state.parts[creature.id].proposal or Proposal()
        gives = share.pledge.contribution if share.pledge else creature.contribution
        return replace(creature, contribution=gives, stays_behind=creature.stays_behind or share.stays)

    return contest.changed(asked_by_plan(state, contest), accepting)


def odds_if_it_stays(
    state: ContestState, contest: Contest, creature: Creature, name: str = ""
) -> list[Phrase]:
    """One whom a plan asks to stay is told what the whole plan gives, and any other what staying adds."""
    part = state.parts.get(creature.id)
    if part and part.proposal and part.proposal.stays:
        key, then = "volunteer.plan", if_all_accept(state, contest)
    else:
        key, then = "volunteer.party", contest.changed([creature], partial(replace, stays_behind=True))
    return [
        say(key, before=percent(contest.escape), after=percent(then.escape)),
        say("volunteer.own", name=name or creature.name, chance=percent(then.odds()["stayers_escape"])),
    ]


def _proposal_lines(part: CreaturePart, table: Table) -> list[Phrase]:
    proposal, lines = part.proposal, []
    if proposal and (pledge := proposal.pledge) and pledge.contribution:
        bonus = signed(worth(pledge.contribution, table.rules))
        lines.append(say("plan.yours", name=pledges.described(pledge), bonus=bonus))
    return lines + [say("plan.yours_stay")] * bool(proposal and proposal.stays)


def sheets(
    state: ContestState,
    lineup: Lineup,
    if_it_stays: Callable[[Creature], list[Phrase]],
    counts_as_running: Callable[[str], bool] = lambda _: True,
) -> Iterator[PartSheet]:
    """A sheet for each creature whose player is asked, or for which the GM has begun to answer."""
    table = lineup.table
    if not (lineup.contest_to_roll and (lineup.draft.table_asked or state.parts)):
        return
    runners = [member for member in lineup.own.runners if counts_as_running(member.creature.id)]
    for muster in (lineup.own, *lineup.opponents):
        flees, kits = muster is lineup.own, Kits(lineup, muster)
        # Nobody is asked to help against those whom they cannot see.
        asked = lineup.draft.table_asked and (flees or not runs_unseen(lineup))
        for member in muster.members:
            creature, key = member.creature, member.creature.id
            part = state.parts.get(key) or CreaturePart()
            audience = list(table.facts[key].owners) if asked and member.entry.counted else []
            if not (audience or part.pledge or part.step == "picking"):
                continue
            pledge, stays, kit = part.pledge, creature.stays_behind, kits.of(member)
            best = [means for means, help_ in kit.suggested if not (stays and help_.leaves)] if kit else []
            may_stay = flees and any(each is not member for each in runners[:2])
            may_stay = may_stay and not (pledge and pledge.leaves)
            weighing = (may_stay and part.step == "volunteering") or (part.proposal and part.proposal.stays)
            staying = if_it_stays(creature) if weighing else []
            yield PartSheet(
                key=key,
                name=creature.name,
                audience=audience,
                step=part.step,
                answers=part.answers,
                stays=stays,
                may_stay=may_stay,
                helpless=member.helpless,
                refused=part.refused,
                asked_again=part.asked_again and part.step == "asked",
                offered=pledges.pledge_line(pledge, table.rules) if pledge else None,
                gone=bool(pledge and pledge.gone),
                waiting=bool(pledge and not pledge.contribution),
                suggested=pledge.suggested if pledge else None,
                proposal=_proposal_lines(part, table) + (staying if part.proposal else []),
                if_it_stays=staying,
                kit=kit,
                best=best[:BEST_SHOWN],
                rules=table.rules,
            )


def offers(state: ContestState, lineup: Lineup) -> Iterator[Offer]:
    if contest := lineup.contest:
        for sheet in sheets(state, lineup, partial(odds_if_it_stays, state, contest)):
            question = part_question(lineup.retreat.id, sheet, gm=True)
            yield Offer(question, partial(_answer, state, lineup.table, lineup.retreat, sheet))
