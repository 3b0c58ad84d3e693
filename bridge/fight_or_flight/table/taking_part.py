"""Before a contest's dice: staying behind, contributing, and whether the players stop those who flee."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ..protocol.actions import TakePart
from ..protocol.commands import ReadResources
from ..rules.contest import Contest
from ..rules.creatures import Standing
from ..rules.encounter import Other
from ..rules.forces import tally
from ..rules.phrase import Phrase, percent, say, signed
from . import special
from .lineup import Lineup
from .offers import Button, Offer, Reply, number, required
from .retreat import Part, Pledge, Retreat
from .table import Table


def _decide(table: Table, retreat: Retreat, key: str, choice: str, reply: Reply | None = None) -> None:
    facts = table.facts_of(key)
    part = retreat.parts.setdefault(key, Part())
    part.answers += 1
    part.step = "answered"
    match choice:
        case "volunteer":
            part.step = "volunteering"
        case "stay" | "run":
            part.stays = choice == "stay"
        case "back" if not (part.stays or part.pledge):
            part.step = "asked"
        case "contribute":
            part.step, part.refused = "picking", False
            retreat.resources.pop(facts.actor, None)
            table.write(retreat, ReadResources(actors=[facts.actor]), "pick")
        case "pick" if reply:
            shared = table.stands_for_others(key)
            part.pledge = special.pledge(retreat.resources[facts.actor], facts, reply, shared=shared)
        case "price" if reply and part.pledge:
            part.pledge.contribution = Other(kind="other", bonus=required(reply, "bonus"))
        case "anyway" if part.pledge:
            part.pledge.gone, part.pledge.costs, part.pledge.by_hand = False, [], True
        case "withdraw" | "refuse":
            part.pledge, part.refused = None, choice == "refuse"


def take_part(table: Table, action: TakePart) -> None:
    _decide(table, table.draft, action.creature, action.choice)


def pledge_line(pledge: Pledge) -> Phrase:
    if pledge.gone:
        return say("part.gone", name=pledge.name)
    if pledge.contribution is None:
        return say("part.unpriced", name=pledge.name)
    key = "part.pledged_by_hand" if pledge.by_hand else "part.pledged"
    return say(key, name=pledge.name, bonus=signed(pledge.contribution.bonus))


def _if_it_stays(contest: Contest, member: Standing) -> list[Phrase]:
    staying = replace(member, creature=replace(member.creature, stays_behind=True))
    own = tally(contest.fleeing.force, [staying if m is member else m for m in contest.fleeing.members])
    then = Contest(contest.encounter, (own, contest.opponents))
    before, after = (percent(each.escape) for each in (contest, then))
    return [
        say("volunteer.party", before=before, after=after),
        say("volunteer.own", name=member.creature.name, chance=percent(then.odds()["stayers_escape"])),
    ]


def _offer(lineup: Lineup, retreat: Retreat, contest: Contest, member: Standing) -> Offer | None:
    table, key = lineup.table, member.creature.id
    facts = table.facts[key]
    asked = retreat.table_asked and bool(facts.owners)
    if not asked and key not in retreat.parts:
        return None
    part = retreat.parts.get(key) or Part()
    offer = Offer(
        f"{retreat.id}:part{key}:{part.answers}",
        [],
        title=member.creature.name,
        audience=facts.owners if asked else (),
        awaited=asked and (part.step != "answered" or part.refused),
    )

    def add(choice: str, *, primary: bool = False, gm: bool = False) -> None:
        run = partial(_decide, table, retreat, key, choice)
        offer.buttons.append(Button(choice, say(f"choice.{choice}"), run, "gm" if gm else None, primary))

    fleeing = lineup.places[key] == lineup.fleeing
    may_stay = fleeing and any(
        m is not member and not m.creature.stays_behind for m in contest.fleeing.members
    )
    if part.step == "volunteering" and may_stay:
        offer.text = _if_it_stays(contest, member)
        add("stay", primary=True)
        add("back")
    elif part.step == "picking":
        if facts.actor in retreat.resources:
            offer.fields, offer.gm_fields = special.fields(retreat.resources[facts.actor])
            add("pick", primary=True)
        else:
            offer.text = [say("part.reading")]
        add("back")
    elif asked or part.pledge:
        stays, pledge = member.creature.stays_behind, part.pledge
        offer.text += [say("part.stays")] * stays + [say("part.refused")] * part.refused
        if stays:
            add("run")
        elif may_stay and asked and not member.helpless:
            add("volunteer")
        if pledge:
            offer.text.append(pledge_line(pledge))
            if pledge.gone:
                add("anyway", gm=True)
            elif pledge.contribution is None:
                offer.gm_fields = [number("bonus", None, *special.BONUS_RANGE)]
                add("price", primary=True, gm=True)
            add("withdraw")
            if asked:
                add("refuse", gm=True)
        elif not member.helpless:
            add("contribute")
        if part.step == "asked":
            add("nothing")
        offer.text = offer.text or [say("part.waiting" if part.step == "asked" else "part.nothing")]
    else:
        return None
    return offer


def _vote(retreat: Retreat, force: str, user: str, stop: bool, _: Reply) -> None:
    retreat.votes.setdefault(force, {})[user] = stop


def _votes(lineup: Lineup, retreat: Retreat) -> Iterator[Offer]:
    if not retreat.table_asked or lineup.is_players(lineup.fleeing):
        return
    for force in lineup.forces:
        decided = force == lineup.fleeing or lineup.fleeing in lineup.table.combat.forces[force].opposes
        has_say = lineup.is_players(force) and not lineup.table.combat.forces[force].got_away
        for user in () if decided or not has_say else lineup.owners_in(force):
            if player := lineup.table.world.players.get(user):
                vote = retreat.votes.get(force, {}).get(user)
                state = {None: "asked", True: "stop", False: "let_go"}[vote]
                buttons = [
                    Button(choice, say(f"choice.{choice}"), partial(_vote, retreat, force, user, stop))
                    for choice, stop in (("stop", True), ("let_go", False))
                    if choice != state
                ]
                yield Offer(
                    f"{retreat.id}:vote{force}{user}:{state}",
                    buttons,
                    title=player.name,
                    text=[say(f"vote.{state}")],
                    audience=[user],
                    awaited=vote is None,
                )


def offers(lineup: Lineup, retreat: Retreat) -> Iterator[Offer]:
    yield from _votes(lineup, retreat)
    contest = lineup.contest
    if contest and not contest.foregone and (retreat.table_asked or retreat.parts):
        for side in (contest.fleeing, *contest.opponents):
            for member in side.members:
                if offer := _offer(lineup, retreat, contest, member):
                    yield offer
