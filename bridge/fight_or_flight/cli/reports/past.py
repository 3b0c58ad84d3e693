"""A retreat from the log, as the GM may see it: nothing is kept secret."""

from dataclasses import dataclass
from typing import Any

from ...protocol.cards import Card
from ...protocol.facts import Secrets
from ...table import card, panel
from ...table.replay import replay
from ...table.retreat import Retreat
from ...text.words import word

# What a contest's report already shows.
_REPORTED = ("then.", "stayers.", "disadvantage.", "card.second_flight")


@dataclass
class Past:
    world: str
    world_title: str
    retreat: Retreat

    @property
    def headline(self) -> str:
        return word(panel.headline(self.retreat)) + (" (void)" if self.retreat.void else "")

    def card(self) -> Card:
        scene, secrets = self.retreat.scene, Secrets(enemy_modifiers="each", dice="public", dc=False)
        members = {key: each.model_copy(update={"shown": "name"}) for key, each in scene.members.items()}
        unveiled = scene.model_copy(update={"secrets": secrets, "members": members})
        return card.card(self.retreat.model_copy(update={"frozen": unveiled}))

    def story(self) -> list[str]:
        """Who did what, and what came of it."""
        lines = [line for line in self.card()["lines"] if not line["key"].startswith(_REPORTED)]
        return [word(line) for line in (*lines, *self.retreat.notes)]

    def encounter(self) -> dict[str, Any] | None:
        encounter = replay(self.retreat)
        return encounter.model_dump(mode="json", exclude_defaults=True) if encounter else None

    def as_json(self) -> dict[str, Any]:
        retreat = self.retreat
        return {
            "id": retreat.id,
            "world": self.world,
            "world_title": self.world_title,
            "time": retreat.time,
            "procedure": retreat.procedure,
            "force": retreat.scene.encounter.fleeing_force.name,
            "round": retreat.scene.position.round,
            "outcome": retreat.outcome,
            "escaped": retreat.escaped,
            "void": retreat.void,
            "loss": retreat.loss and retreat.loss.model_dump(include={"title", "hint", "note", "settled"}),
        }
