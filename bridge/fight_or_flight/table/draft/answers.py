"""An answer is about one chase. When the GM makes it another, those whom that affects are asked again."""

from dataclasses import dataclass

from ...rules.phrase import say
from ..forces.roster import Roster, who_flees
from ..state.contest import CreaturePart
from ..state.retreat import Retreat
from ..state.table import Table


@dataclass(frozen=True)
class DraftedChase:
    retreat: str
    force: str
    broke_from: str | None  # for a rout
    runners: frozenset[str]

    def is_of(self, other: "DraftedChase") -> bool:
        """Whether the same Force flees in both, though creatures may have joined or left it."""
        same = (self.force, self.broke_from) == (other.force, other.broke_from)
        return same and not (self.broke_from and self.runners.isdisjoint(other.runners))


def chase(table: Table) -> DraftedChase | None:
    """None unless a draft is open."""
    retreat = table.open
    if not retreat or table.busy:
        return None
    roster, draft = Roster(table, retreat.draft), retreat.draft
    force = who_flees(roster, retreat)
    return DraftedChase(
        retreat.id, force, draft.fleeing if draft.rout else None, frozenset(roster.keys_in(force))
    )


def keep_those_that_hold(table: Table, was: DraftedChase | None) -> None:
    now, retreat = chase(table), table.open
    if not (was and now and retreat and was.retreat == now.retreat):
        return
    same = now.is_of(was)
    if not same:
        retreat.draft.votes, retreat.draft.decided, retreat.group_check.advised = {}, [], []
        retreat.contest.drop_plan()
        retreat.surrender = None
    # One who still flees may keep their answer. One who gives chase may only if the quarry is the same.
    parts = retreat.contest.parts
    moot = was.runners ^ now.runners if same else parts.keys() - (was.runners & now.runners)
    _ask_again(table, retreat, [key for key in parts if key in moot])
    if parts:
        retreat.draft.pin(now.force)


def _ask_again(table: Table, retreat: Retreat, keys: list[str]) -> None:
    parts = retreat.contest.parts
    dropped = [key for key in keys if (parts[key].pledge or parts[key].stays) and key in table.facts]
    if dropped:
        table.notices.append(say("notice.asked_again", names=[table.facts[key].name for key in dropped]))
    for key in keys:
        answered = parts[key].step == "answered" or parts[key].asked_again
        parts[key] = CreaturePart(answers=parts[key].answers + 1, asked_again=answered)
