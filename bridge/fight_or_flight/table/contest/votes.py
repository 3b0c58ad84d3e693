"""When others flee, the players say whether they give chase."""

from collections.abc import Iterator
from functools import partial

from ..forces.lineup import Lineup
from ..prompts.offer import Offer
from ..prompts.question import Reply
from ..state.retreat import Draft
from .questions import Vote, vote_question


def votes(lineup: Lineup) -> Iterator[Vote]:
    draft, forces, players = lineup.draft, lineup.roster.forces, lineup.table.world.players
    fleeing = forces[lineup.fleeing]
    if not draft.table_asked or fleeing.side == "party" or lineup.is_hidden(lineup.own.force):
        return
    for id_, force in forces.items():
        decided = id_ in draft.decided or id_ in fleeing.opposed_by
        if force.side == "party" and not (decided or force.got_away):
            for user in lineup.owners_in(id_):
                if user in players:
                    yield Vote(id_, user, players[user].name, draft.votes.get(id_, {}).get(user))


def _cast(draft: Draft, vote: Vote, reply: Reply) -> None:
    draft.votes.setdefault(vote.force, {})[vote.user] = reply.choice == "stop"


def offers(lineup: Lineup) -> Iterator[Offer]:
    for vote in votes(lineup):
        yield Offer(vote_question(lineup.retreat.id, vote), partial(_cast, lineup.draft, vote))
