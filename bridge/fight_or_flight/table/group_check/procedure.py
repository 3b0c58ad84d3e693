"""The group check, as the table meets it."""

from collections.abc import Iterator
from fractions import Fraction

from ...protocol.actions import Set, TakePart
from ...protocol.base import Whole
from ...protocol.commands import Command
from ...protocol.views import Panel, Window
from ...rules import limits
from ...rules.encounter import Encounter
from ...rules.phrase import Phrase, say
from ..disclosure import group_check as disclosing
from ..disclosure.known import Known
from ..draft.changes import value_of
from ..forces.lineup import Lineup
from ..lifecycle import main_offer
from ..player_view.public import PublicPlay, Verdict
from ..prompts.offer import Offer
from ..prompts.question import Reply, choice
from ..state.group_check import GroupState, check_of
from ..state.retreat import Retreat
from ..state.scene import Scene
from ..state.table import Table
from . import breakdown, checks, defence, losses, ways_out
from .replay import replay
from .round import declare, declare_if_due, follow, mid_round, tried_before


class GroupCheckProcedure(GroupState):
    on_turn_flees = False
    has_card_under_way = True

    @property
    def is_set_up(self) -> bool:
        return bool(self.start_round or self.advised or self.dc is not None)

    @property
    def follows_snapshots(self) -> bool:
        return bool(self.start_round or self.runners)

    @property
    def has_news(self) -> bool:
        return bool(self.start_round)

    @property
    def unsettled(self) -> bool:
        return self.loss is not None and not self.loss.settled

    def loss_lines(self, *, void: bool) -> list[Phrase]:
        return losses.lines(self.loss, void=void)

    def accept(self, table: Table, retreat: Retreat, action: Set | TakePart) -> bool:
        if isinstance(action, TakePart) or (action.on, action.field) != ("retreat", "dc"):
            return False
        if not self.runners:
            table.drafted()
        self.dc = value_of(action, Whole)
        return True

    def prepare(self, encounter: Encounter) -> None:
        encounter.dc = self.dc

    def problem(self, lineup: Lineup) -> Phrase | None:
        characters = sum(member.creature.count for member in lineup.own.members if member.creature.level)
        if characters > limits.CHARACTERS:
            return say("error.limit.characters", limit=limits.CHARACTERS)
        return None if characters else say("problem.no_character")

    def chance(self, lineup: Lineup) -> Fraction:
        return check_of(lineup).odds()["retreat"]

    def escaped(self, outcome: str | None) -> bool:
        return outcome == "retreat" or self.decision == "loss"

    def verdict(self, retreat: Retreat) -> Verdict:
        ending = self.decision or retreat.outcome or ("abandoned" if retreat.void else "under_way")
        return Verdict(ending, "even" if not retreat.outcome else "good" if retreat.escaped else "bad")

    def drop_plan(self) -> None:
        self.advised = []

    def shelve(self) -> None:
        self.start_round = None

    def observe(self, table: Table, retreat: Retreat) -> None:
        (follow if self.runners else declare_if_due)(self, table, retreat)

    def command_failed(self, table: Table, retreat: Retreat, command: Command) -> None:
        defence.failed(self, table, retreat, command)

    def call_off(self, table: Table, retreat: Retreat) -> None:
        defence.clear_all(self, table, retreat)

    def _main_offer(self, table: Table, retreat: Retreat, lineup: Lineup | None) -> Offer:
        undecided = [runner for runner in self.runners if runner.keeps_defence is None and not runner.out]

        def keep_all(_: Reply) -> None:
            for runner in undecided:
                checks.choose_defence(table, retreat, runner, keeps=True)

        def later(_: Reply) -> None:
            assert lineup is not None
            self.start_round = table.seen.round + 1
            retreat.draft.pin(lineup.fleeing)

        if not lineup or lineup.problem():
            return main_offer(table, retreat, [choice("keep_all")] * bool(undecided), keep_all=keep_all)
        late = bool(lineup.opponents) and mid_round(table)
        key = (
            "unopposed"
            if not lineup.opponents
            else "declare_anyway"
            if late or tried_before(table)
            else "declare"
        )
        choices = [choice("later", primary=True)] * (late and not self.start_round)
        choices.append(choice("declare", say(f"choice.{key}"), primary=not late))
        offer = main_offer(
            table, retreat, choices, later=later, declare=lambda _: declare(self, table, retreat)
        )
        offer.as_seen = ("declare",)
        return offer

    def offers(self, table: Table, retreat: Retreat, lineup: Lineup | None) -> Iterator[Offer]:
        if lineup and not lineup.problem():
            yield from ways_out.offers(self, lineup)
        yield from checks.offers(self, table, retreat)
        yield from losses.decision_offers(self, table, retreat)
        if retreat.stage == "under_way":
            yield from checks.corrections(self, retreat)
        if retreat.is_open:
            yield self._main_offer(table, retreat, lineup)

    def card_offers(self, table: Table, retreat: Retreat) -> Iterator[Offer]:
        yield from losses.offers(self, table, retreat)
        yield from checks.corrections(self, retreat)

    def preview(self, window: Window, lineup: Lineup) -> None:
        if lineup.opponents and not self.problem(lineup):
            window["group"] = breakdown.preview(lineup.table, check_of(lineup))

    def describe(self, window: Window, table: Table, retreat: Retreat, lineup: Lineup | None) -> None:
        if lineup is None:
            window["status"], window["group"] = say("status.checks"), breakdown.progress(self, table, retreat)
            return
        if self.start_round:
            window["status"] = window["status"] or say("status.later", round=self.start_round)
        window["warnings"] += [say("warning.mid_round")] * (mid_round(table) and not self.start_round)
        window["warnings"] += [say("warning.second_time")] * tried_before(table)

    def recount(self, panel: Panel, table: Table, retreat: Retreat) -> None:
        if self.runners:
            panel["group"] = breakdown.progress(self, table, retreat)

    def disclose(
        self, known: Known, table: Table, retreat: Retreat, scene: Scene, lineup: Lineup | None
    ) -> PublicPlay:
        return disclosing.disclose(self, known, table, retreat, scene, lineup)

    def replay(self, retreat: Retreat) -> Encounter | None:
        return replay(self, retreat)
