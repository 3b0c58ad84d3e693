"""Asks a player whether their creature will carry someone who is down."""

from collections.abc import Iterator
from functools import partial

from ..disclosure.known import Known
from ..disclosure.retreat import burdens
from ..forces.carriers import fallen
from ..forces.lineup import Lineup
from ..prompts.question import Offer, Reply
from ..state.retreat import Draft


def _answer(draft: Draft, carrier: str, reply: Reply) -> None:
    draft.willing[carrier] = reply.choice == "carry"
    if not draft.willing[carrier]:
        draft.carriers = {load: each for load, each in draft.carriers.items() if each != carrier}


def offers(lineup: Lineup) -> Iterator[Offer]:
    if lineup.draft.table_asked and fallen(lineup):
        for carrier, question in burdens(lineup.retreat, Known(lineup.table, lineup.retreat, lineup)).items():
            yield Offer(question, partial(_answer, lineup.draft, carrier))
