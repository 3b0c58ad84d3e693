"""When others flee, the players say whether they give chase."""

from collections.abc import Iterator
from functools import partial

from ..forces.lineup import Lineup
from ..forces.scene import runs_unseen
from ..prompts.question import Offer, Question, Reply, poll
from ..state.retreat import Draft


def questions(lineup: Lineup) -> Iterator[tuple[str, Question]]:
    """One to each player, with the Force for which they vote."""
    draft, forces, players = lineup.draft, lineup.roster.forces, lineup.table.world.players
    if not draft.table_asked or runs_unseen(lineup):
        return
    for id_, force in forces.items():
        # A hero who is held or charmed by the foes does not choose for them.
        if force.side == "party" and id_ not in draft.decided and lineup.stands_against(id_):
            for user in lineup.voters(lineup.forces[id_].creatures):
                vote, said = f"{lineup.retreat.id}:vote{id_}{user}", draft.votes.get(id_, {}).get(user)
                yield id_, poll(vote, "vote.{state}", user, players[user].name, said, yes="stop", no="let_go")


def _cast(draft: Draft, force: str, user: str, reply: Reply) -> None:
    draft.votes.setdefault(force, {})[user] = reply.choice == "stop"


def offers(lineup: Lineup) -> Iterator[Offer]:
    for force, question in questions(lineup):
        yield Offer(question, partial(_cast, lineup.draft, force, question.audience[0]))
