"""Asks a player whether their creature will carry someone who is down."""

from collections.abc import Iterator
from functools import partial

from ..disclosure.retreat import burdens
from ..forces.carriers import fallen
from ..forces.lineup import Lineup
from ..forces.scene import scene_of
from ..prompts.offer import Offer
from ..prompts.question import Reply
from ..state.retreat import Draft


def _answer(draft: Draft, carrier: str, reply: Reply) -> None:
    draft.willing[carrier] = reply.choice == "carry"
    if not draft.willing[carrier]:
        draft.carriers = {load: each for load, each in draft.carriers.items() if each != carrier}


def offers(lineup: Lineup) -> Iterator[Offer]:
    if lineup.draft.table_asked and fallen(lineup):
        for carrier, question in burdens(lineup.retreat, scene_of(lineup)).items():
            yield Offer(question, partial(_answer, lineup.draft, carrier))
