"""The functions by which the table plays whichever procedure a retreat has."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from ..protocol.views import Window
from ..rules.encounter import Encounter
from ..rules.fields import ProcedureName
from .contest import procedure as contest
from .forces.lineup import Lineup
from .group_check import procedure as group_check
from .prompts.question import Offer
from .state.retreat import Retreat
from .state.table import Table
from .surrender import procedure as surrender


class Procedure(NamedTuple):
    """A retreat has a `Lineup` only while it is a draft. After that these functions are given None."""

    offers: Callable[[Table, Retreat, Lineup | None], Iterable[Offer]]  # in the window and players' prompts
    card_offers: Callable[[Table, Retreat], Iterable[Offer]]  # under the card, before the shared aftermath
    describe: Callable[[Window, Table, Retreat, Lineup | None], None]  # adds its status and its warnings
    chance: Callable[[Lineup], Fraction]  # of getting away
    replay: Callable[[Retreat], Encounter | None]  # an encounter that `resolve` plays to the same outcome


PROCEDURES: dict[ProcedureName, Procedure] = {
    "contest": Procedure(
        contest.offers, contest.card_offers, contest.describe, contest.chance, contest.replay
    ),
    "group_check": Procedure(
        group_check.offers,
        group_check.card_offers,
        group_check.describe,
        group_check.chance,
        group_check.replay,
    ),
}

# It takes the chosen procedure's place. Nobody gets away, and there are no dice to replay.
_SURRENDER = Procedure(
    surrender.offers, lambda *_: (), surrender.describe, lambda _: Fraction(0), lambda _: None
)


def procedure_of(retreat: Retreat) -> Procedure:
    return _SURRENDER if retreat.surrender else PROCEDURES[retreat.procedure.kind]
