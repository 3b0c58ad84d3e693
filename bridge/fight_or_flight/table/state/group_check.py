"""What is stored about a group check."""

from typing import Literal

from ...protocol.base import Model
from ...rules.encounter import Creature, Encounter
from ...rules.group_check import GroupCheck, passes_needed
from ...rules.phrase import Phrase, say
from .scene import Scene


class RecordedCheck(Model):
    how: Phrase
    line: str = ""
    faces: list[int] = []
    keep: Literal["lowest", "highest"] = "highest"
    total: int
    order: int
    by_gm: bool = False  # The GM rolled it for a player.

    @property
    def kept(self) -> int:
        return max(self.faces) if self.keep == "highest" else min(self.faces)


class Runner(Model):
    """A character in a group check."""

    key: str
    due_round: int
    reached: bool = False
    out: bool = False
    keeps_defence: bool | None = None
    receipt: str | None = None
    defended_actor: str | None = None  # The actor that was given the effect.
    seen_defended: bool = False
    answers: int = 0
    check: RecordedCheck | None = None
    told: bool = False  # Its player has seen that the GM rolled for it.

    def excuse(self, *, over: bool) -> Phrase | None:
        """Why it will make no check, if it will make none."""
        return say("check.out") if self.out else say("check.never_rolled") if over else None


class Loss(Model):
    title: str = ""
    hint: str = ""
    note: str = ""
    settled: bool = False
    posts: int = 0
    posted: str = ""  # The hint as it was last posted.


class GroupState(Model):
    kind: Literal["group_check"]
    dc: int | None = None
    start_round: int | None = None
    advised: list[str] = []  # Those whom the GM's plan asks to give up their defence.

    runners: list[Runner] = []
    had_gone: list[str] = []  # The combatants whose turn came before the declaration.

    decision: Literal["loss", "fight_on"] | None = None
    loss: Loss | None = None
    regroup: Literal["here", "nearby"] | None = None

    def characters(self, declared: Encounter) -> list[tuple[Runner, Creature]]:
        """Each runner, with its creature as it stood at the declaration."""
        creatures = {each.id: each for each in declared.fleeing_force.creatures}
        return [(runner, creatures[runner.key]) for runner in self.runners]

    def dc_in(self, scene: Scene) -> int:
        return GroupCheck(scene.encounter).detected_dc if self.dc is None else self.dc

    @property
    def taking_part(self) -> int:
        return sum(not runner.out for runner in self.runners)

    def needed(self, scene: Scene) -> int:
        return passes_needed(self.taking_part, scene.encounter.settings.group_threshold)

    def passed(self, scene: Scene) -> int:
        dc = self.dc_in(scene)
        return sum(runner.check.total >= dc for runner in self.runners if runner.check)

    def result(self, scene: Scene) -> str:
        return "retreat" if self.passed(scene) >= self.needed(scene) else "failure"
