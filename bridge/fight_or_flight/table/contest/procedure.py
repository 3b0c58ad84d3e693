"""The contest, as the table meets it."""

from collections.abc import Iterator
from copy import deepcopy
from fractions import Fraction
from functools import partial

from ...protocol.actions import Set, TakePart
from ...protocol.facts import Resources
from ...protocol.refusal import Refusal
from ...protocol.views import Panel, Window
from ...rules.chances import bonus_needed
from ...rules.contest import Contest
from ...rules.encounter import Encounter
from ...rules.outcomes import ESCAPES
from ...rules.phrase import Phrase, say
from ..announcement import announce
from ..disclosure import contest as disclosing
from ..disclosure.known import Known
from ..draft.changes import value_of
from ..forces.lineup import Lineup
from ..lifecycle import main_offer, open_retreat
from ..player_view.public import PublicPlay, Verdict
from ..prompts.offer import Offer
from ..prompts.question import Question, Reply, choice
from ..state.contest import ContestState, contest_of
from ..state.retreat import Retreat
from ..state.scene import Scene
from ..state.table import Table
from . import breakdown, dice, parts, votes, ways_out
from .ending_turn import end_turn_offers
from .questions import gm_rolled_question


class ContestProcedure(ContestState):
    on_turn_flees = True
    has_card_under_way = False

    @property
    def is_set_up(self) -> bool:
        return bool(self.parts or self.roller)

    def accept(self, table: Table, retreat: Retreat, action: Set | TakePart) -> bool:
        if isinstance(action, TakePart):
            parts.decide(self, table, retreat, action.creature, action.choice)
            return True
        if (action.on, action.field) != ("retreat", "roller"):
            return False
        table.drafted()
        self.roller = value_of(action, str) or None
        if self.roller and self.roller not in table.world.players:
            raise Refusal("not_found", say("error.no_player"))
        return True

    def prepare(self, encounter: Encounter) -> None:
        for force in encounter.forces if self.parts else ():
            for creature in force.creatures:
                if part := self.parts.get(creature.id):
                    creature.stays_behind = part.stays and force.name == encounter.fleeing
                    creature.contribution = (
                        part.pledge.contribution if part.pledge and not part.pledge.gone else None
                    )

    def problem(self, lineup: Lineup) -> Phrase | None:
        return None if lineup.own.runners else say("problem.all_stay")

    def chance(self, lineup: Lineup) -> Fraction:
        contest = contest_of(lineup)
        return contest.escape if contest and not contest.foregone else Fraction(0)

    def escaped(self, outcome: str | None) -> bool:
        return outcome in ESCAPES

    def verdict(self, retreat: Retreat) -> Verdict:
        undecided = retreat.outcome in (None, "tie")
        return Verdict(
            retreat.outcome or "under_way", "even" if undecided else "good" if retreat.escaped else "bad"
        )

    def narrow_margin(self, retreat: Retreat) -> int | None:
        if retreat.outcome != "flight_success":
            return None
        contest = Contest(retreat.scene.encounter)
        dice = self.rolled(contest)
        return min(
            min(dice.flight) + lead - die for lead, die in zip(contest.leads, dice.fights, strict=True)
        )

    def take_resources(self, retreat: Retreat, purpose: str, resources: dict[str, Resources]) -> None:
        if purpose == "pick" and retreat.stage == "draft":
            self.resources |= resources
        elif purpose == "verify" and self.verifying and retreat.is_open:
            dice.verified(self, retreat, resources)

    def _main_offer(self, table: Table, retreat: Retreat, lineup: Lineup | None) -> Offer:
        contest = contest_of(lineup) if lineup and not lineup.problem() else None
        if not (lineup and contest):
            return main_offer(table, retreat, [], self.tries)

        def ask(_: Reply) -> None:
            retreat.draft.table_asked = True
            retreat.draft.pin(lineup.fleeing)
            table.combat.calls.clear()

        def tell_hopeless(_: Reply) -> None:
            self.told_hopeless = True
            announce(table, say("card.hopeless.title"), say("card.hopeless.text"))

        choices = [choice("roll", say(f"choice.{contest.foregone or 'roll'}"), primary=True)]
        if not retreat.draft.table_asked and any(facts.owners for facts in table.facts.values()):
            choices.append(choice("ask"))
        hopeless = not contest.foregone and bonus_needed(contest.leads)
        if hopeless and not self.told_hopeless and lineup.roster.forces[lineup.fleeing].side == "party":
            choices.append(choice("hopeless"))
        roll = partial(dice.roll, self, table, retreat)
        offer = main_offer(table, retreat, choices, self.tries, roll=roll, ask=ask, hopeless=tell_hopeless)
        offer.as_seen = ("roll",)
        return offer

    def offers(self, table: Table, retreat: Retreat, lineup: Lineup | None) -> Iterator[Offer]:
        if lineup:
            yield from votes.offers(lineup)
            yield from parts.offers(self, lineup)
            if contest := contest_of(lineup):
                yield from ways_out.offers(self, lineup, contest)
        yield from dice.offers(self, table, retreat)
        if retreat.is_open:
            yield self._main_offer(table, retreat, lineup)
        elif self.gm_rolled and not self.roller_told:
            told = Question(gm_rolled_question(retreat.id, "").id)
            yield Offer(told, lambda _: setattr(self, "roller_told", True))

    def _try_again(self, table: Table, tied: Retreat, reply: Reply) -> None:
        self.retries += 1
        retreat = open_retreat(table, reply.click.user, self.kind)
        again, draft = retreat.procedure, retreat.draft
        assert isinstance(again, ContestState)
        again.roller = self.roller
        draft.fleeing, draft.giver = tied.draft.fleeing, tied.scene.giver
        for name in ("rout", "carriers", "willing", "assumed", "votes", "decided"):
            setattr(draft, name, deepcopy(getattr(tied.draft, name)))
        if self._needs_asking:
            draft.table_asked = tied.draft.table_asked
        else:
            dice.roll(again, table, retreat, reply)

    @property
    def _needs_asking(self) -> bool:
        """What was spent is gone, and a volunteer must see the new odds, so neither carries over."""
        return any(part.stays or part.pledge for part in self.parts.values())

    def card_offers(self, table: Table, retreat: Retreat) -> Iterator[Offer]:
        now = table.combat.latest == retreat.id and table.still_at(retreat) and not table.open
        same_force = retreat.draft.rout or retreat.scene.force in table.combat.forces
        if retreat.outcome == "tie" and now and same_force:
            label = say("choice.set_up_again" if self._needs_asking else "choice.again")
            question = Question(f"{retreat.id}:again:{self.retries}", [choice("again", label, primary=True)])
            yield Offer(question, partial(self._try_again, table, retreat))
        yield from end_turn_offers(table, retreat)

    def preview(self, window: Window, lineup: Lineup) -> None:
        contest = contest_of(lineup)
        window["contest"] = breakdown.contest_view(contest, lineup.title) if contest else None
        if window["setup"]:
            window["setup"]["roller"] = self.roller

    def _warnings(self, lineup: Lineup, contest: Contest) -> Iterator[Phrase]:
        if bonus := bonus_needed(contest.leads):
            yield say("hopeless.needed", bonus=f"+{bonus}")
        for key, part in self.parts.items():
            if (
                (pledge := part.pledge)
                and key in lineup.creatures
                and (pledge.gone or not pledge.contribution)
            ):
                why = "gone" if pledge.gone else "unpriced"
                yield say(f"warning.{why}", name=lineup.creatures[key].name, feature=pledge.name)
        yield from contest.warnings(lineup.title)

    def describe(self, window: Window, table: Table, retreat: Retreat, lineup: Lineup | None) -> None:
        if lineup is None:
            window["status"] = say("status.verifying" if self.verifying else "status.rolling")
            window["contest"] = breakdown.contest_view(Contest(retreat.scene.encounter), retreat.scene.title)
            return
        contest = contest_of(lineup)
        if contest and contest.foregone == "barred":
            window["status"] = window["status"] or say("then.barred")
        elif contest and not contest.foregone:
            window["warnings"] += self._warnings(lineup, contest)
        if lineup.position.round and lineup.giver and lineup.giver != lineup.on_turn:
            window["warnings"].append(say("warning.off_turn", name=lineup.creatures[lineup.giver].name))

    def recount(self, panel: Panel, table: Table, retreat: Retreat) -> None:
        if self.dice:
            contest = Contest(retreat.scene.encounter)
            panel["contest"] = breakdown.contest_view(contest, retreat.scene.title)
            panel["dice"] = breakdown.dice_lines(contest, self.rolled(contest), retreat.scene.title)

    def disclose(
        self, known: Known, table: Table, retreat: Retreat, scene: Scene, lineup: Lineup | None
    ) -> PublicPlay:
        return disclosing.disclose(self, known, table, retreat, scene, lineup)

    def replay(self, retreat: Retreat) -> Encounter:
        return retreat.scene.encounter.model_copy(update={"dice": self.faces})
