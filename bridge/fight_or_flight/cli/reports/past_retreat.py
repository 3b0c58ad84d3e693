"""A retreat from the log, as the GM may see it: nothing is kept secret."""

from dataclasses import dataclass
from typing import Any

from ...protocol.cards import Card
from ...protocol.facts import Secrets, WorldFacts
from ...rules import limits
from ...rules.encounter import Encounter
from ...table.gm_view import panel
from ...table.procedures import procedure_of
from ...table.state.combat import Combat
from ...table.state.group_check import GroupState
from ...table.state.retreat import Retreat
from ...table.state.table import Table
from ...text.words import word

# The story leaves out these lines of the card, since a contest's report already shows them.
_REPORTED = ("then.", "disadvantage.", "card.second_flight")


@dataclass
class Past:
    world: str
    world_title: str
    retreat: Retreat

    @property
    def headline(self) -> str:
        return word(panel.headline(self.retreat)) + (" (void)" if self.retreat.void else "")

    @property
    def group_check(self) -> GroupState | None:
        return self.retreat.group_check if self.retreat.group_check.runners else None

    def card(self) -> Card:
        retreat = self.retreat.model_copy(deep=True)
        secrets = retreat.scene.secrets = Secrets(enemy_modifiers="each")
        table = Table(Combat(id=retreat.combat), {}, WorldFacts(secrets=secrets), None)
        return panel.unveiled_card(table, retreat)

    def story(self) -> list[str]:
        """Who did what, and what came of it."""
        made = self.card()
        lines = [made["story"], *made["account"]] if "story" in made else []
        lines += [line for line in made["lines"] if not line["key"].startswith(_REPORTED)]
        return [word(line) for line in (*lines, *(note.phrase for note in self.retreat.notes))]

    def replay(self) -> Encounter | None:
        """Returns the encounter as it was rolled, with each Force under the name that the players saw."""
        encounter = procedure_of(self.retreat).replay(self.retreat)
        if encounter is None:
            return None
        encounter = encounter.model_copy(deep=True)
        fleeing, taken = encounter.fleeing_force, set[str]()
        for force in encounter.forces:
            title = word(self.retreat.scene.title(force))[: limits.NAME_LENGTH]
            force.name = force.name if title in taken else title
            taken.add(title)
        encounter.fleeing = fleeing.name
        return encounter

    def encounter(self) -> dict[str, Any] | None:
        encounter = self.replay()
        return encounter.model_dump(mode="json", exclude_defaults=True) if encounter else None

    def as_json(self) -> dict[str, Any]:
        retreat, loss = self.retreat, self.group_check.loss if self.group_check else None
        return {
            "id": retreat.id,
            "world": self.world,
            "world_title": self.world_title,
            "time": retreat.time,
            "procedure": retreat.way,
            "force": word(retreat.scene.fleeing.title),
            "foes": panel.foes(retreat),
            "scene": retreat.scene.place,
            "round": retreat.scene.position.round,
            "outcome": retreat.outcome,
            "escaped": retreat.escaped,
            "void": retreat.void,
            "loss": loss and loss.model_dump(include={"title", "hint", "note", "settled"}),
        }
