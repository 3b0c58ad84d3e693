"""When others flee, the players say whether they give chase."""

from collections.abc import Iterator
from functools import partial

from ..forces.lineup import Lineup
from ..forces.scene import runs_unseen
from ..prompts.offer import Offer
from ..prompts.question import Reply
from ..state.retreat import Draft
from .questions import Vote, vote_question


def votes(lineup: Lineup) -> Iterator[Vote]:
    draft, forces, players = lineup.draft, lineup.roster.forces, lineup.table.world.players
    if not draft.table_asked or runs_unseen(lineup):
        return
    for id_, force in forces.items():
        # A hero who is held or charmed by the foes does not choose for them.
        if force.side == "party" and id_ not in draft.decided and lineup.stands_against(id_):
            for user in lineup.voters(lineup.forces[id_].creatures):
                yield Vote(id_, user, players[user].name, draft.votes.get(id_, {}).get(user))


def _cast(draft: Draft, vote: Vote, reply: Reply) -> None:
    draft.votes.setdefault(vote.force, {})[vote.user] = reply.choice == "stop"


def offers(lineup: Lineup) -> Iterator[Offer]:
    for vote in votes(lineup):
        yield Offer(vote_question(lineup.retreat.id, vote), partial(_cast, lineup.draft, vote))
