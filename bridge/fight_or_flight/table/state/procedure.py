"""What the table asks of a procedure. Each one keeps its own state, in its own folder."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar

from ...protocol.base import Model

if TYPE_CHECKING:
    from ...protocol.actions import Set, TakePart
    from ...protocol.commands import Command
    from ...protocol.facts import Resources
    from ...protocol.views import Panel, Window
    from ...rules.encounter import Encounter
    from ...rules.phrase import Phrase
    from ..disclosure.known import Known
    from ..forces.lineup import Lineup
    from ..player_view.public import PublicPlay, Verdict
    from ..prompts.offer import Offer
    from .retreat import Retreat
    from .scene import Scene
    from .table import Table


class Procedure(Model):
    """Where a method takes a `lineup` that may be None, there is one only while the retreat is a draft."""

    kind: str

    on_turn_flees: ClassVar[bool]  # otherwise the party does, until the GM says so
    has_card_under_way: ClassVar[bool]

    @property
    @abstractmethod
    def is_set_up(self) -> bool:
        """Whether dropping the draft would lose something."""

    @abstractmethod
    def accept(self, table: Table, retreat: Retreat, action: Set | TakePart) -> bool:
        """Carry out a GM's action, and say whether it was this procedure's."""

    @abstractmethod
    def prepare(self, encounter: Encounter) -> None:
        """Put its own choices into an encounter that is being built."""

    @abstractmethod
    def problem(self, lineup: Lineup) -> Phrase | None:
        """Why it cannot be played, if it cannot."""

    @abstractmethod
    def chance(self, lineup: Lineup) -> Fraction:
        """Of getting away, when it has no `problem`."""

    @abstractmethod
    def offers(self, table: Table, retreat: Retreat, lineup: Lineup | None) -> Iterable[Offer]:
        """What the window and the players' prompts ask, the main buttons last."""

    @abstractmethod
    def card_offers(self, table: Table, retreat: Retreat) -> Iterable[Offer]:
        """What the GM can do under the card, besides the aftermath that all procedures share."""

    @abstractmethod
    def escaped(self, outcome: str | None) -> bool: ...

    @abstractmethod
    def verdict(self, retreat: Retreat) -> Verdict: ...

    @abstractmethod
    def preview(self, window: Window, lineup: Lineup) -> None:
        """Add its odds, which the window shows whichever procedure is chosen."""

    @abstractmethod
    def describe(self, window: Window, table: Table, retreat: Retreat, lineup: Lineup | None) -> None:
        """Add what the window shows only for the chosen procedure."""

    @abstractmethod
    def recount(self, panel: Panel, table: Table, retreat: Retreat) -> None:
        """Add its part of the GM's panel."""

    @abstractmethod
    def disclose(
        self, known: Known, table: Table, retreat: Retreat, scene: Scene, lineup: Lineup | None
    ) -> PublicPlay: ...

    @abstractmethod
    def replay(self, retreat: Retreat) -> Encounter | None:
        """An encounter that `resolve` plays to the same outcome, or None if nothing was played."""

    # Only some procedures need the rest.

    @property
    def follows_snapshots(self) -> bool:
        return False

    @property
    def has_news(self) -> bool:
        """Whether players are told of the draft though the GM has not asked them anything."""
        return False

    @property
    def unsettled(self) -> bool:
        return False

    def narrow_margin(self, retreat: Retreat) -> int | None:
        """By how much they won, if the escape has a price."""
        return None

    def loss_lines(self, *, void: bool) -> list[Phrase]:
        """What it has cost the campaign, for the log."""
        return []

    def drop_plan(self) -> None:
        """Take back what a plan has asked of players, and they have yet to accept."""

    def shelve(self) -> None:
        """The GM has switched to another procedure."""

    def observe(self, table: Table, retreat: Retreat) -> None:
        """A snapshot has come while it `follows_snapshots`."""

    def take_resources(self, retreat: Retreat, purpose: str, resources: dict[str, Resources]) -> None:
        """The answer to a `read_resources` that it ordered."""

    def command_failed(self, table: Table, retreat: Retreat, command: Command) -> None:
        """One that it sent with `Table.order`, and so has no record of."""

    def call_off(self, table: Table, retreat: Retreat) -> None:
        """It was cancelled while under way."""
