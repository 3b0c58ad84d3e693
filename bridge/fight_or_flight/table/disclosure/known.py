"""The scene as players know it. Their numbers are worked out from this, so no secret can move them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from ...rules.encounter import Creature, Encounter, Force
from ...rules.phrase import say
from ...text.crowds import Crowd, Mention, Name, crowd, mention
from ..forces.lineup import Lineup
from ..forces.scene import scene_of
from ..state.retreat import Retreat
from ..state.table import Table


class Known:
    def __init__(self, table: Table, retreat: Retreat, lineup: Lineup | None = None) -> None:
        """A draft has no scene yet, so its `lineup` must be given."""
        self.scene = scene_of(lineup) if lineup else retreat.scene  # the true one
        self.secrets, self._surrenders = table.secrets(retreat), retreat.surrender is not None

    def names(self, keys: Iterable[str]) -> list[Name]:
        """What players call these creatures. Hidden ones are left out."""
        members = [self.scene.members[key] for key in keys if self.scene.seen(key)]
        return [each.name if each.shown == "name" else each.alias or say("name.nameless") for each in members]

    def mentions(self, keys: Iterable[str]) -> dict[str, Mention]:
        seen = [key for key in keys if self.scene.seen(key)]
        return {
            key: mention(name, self.scene.members[key].alias, self.scene.heads.get(key, 1))
            for key, name in zip(seen, self.names(seen), strict=True)
        }

    def crowd(self, keys: Iterable[str]) -> Crowd:
        """Their names, as a sentence gives them."""
        return crowd(self.mentions(keys).values())

    def name(self, key: str | None) -> Name | None:
        return next(iter(self.names([key or ""])), None)

    def owned(self, key: str) -> bool:
        return key in self.scene.members and bool(self.scene.members[key].owners)

    def knows_of(self, key: str) -> bool:
        return self.scene.seen(key) or self.owned(key)

    def players_in(self, force_id: str) -> set[str]:
        return {user for user, force in self.scene.forces_of_players().items() if force.name == force_id}

    def title(self, force: Force) -> Name | None:
        """None if the whole Force is hidden."""
        return self.scene.banner(force).title if self._visible(force) else None

    @property
    def fleeing_title(self) -> Name | None:
        """None if players see nobody flee, and so are told nothing."""
        unseen = self.scene.runs_unseen and not self._surrenders
        return None if unseen else self.title(self.scene.encounter.fleeing_force)

    def is_open(self, force: Force) -> bool:
        return self.scene.banner(force).open

    def nearness(self, force: Force) -> tuple[bool, bool]:
        """Orders Forces from the plainest enemy to the players' own."""
        return self.scene.banner(force).side == "party", self.is_open(force)

    def total_is_shown(self, force: Force) -> bool:
        return self.is_open(force) or self.secrets.enemy_modifiers != "none"

    def _visible(self, force: Force) -> list[Creature]:
        return [each for each in force.creatures if each.counted and self.scene.seen(each.id)]

    def _scrubbed(self, force: Force) -> Force:
        visible = self._visible(force)
        # Those who are down count for nothing, unless one who is in sight mends them.
        fallen = [each for each in force.creatures if visible and each.down and self.scene.seen(each.id)]
        creatures = [
            replace(
                each,
                name="?",
                hp=0 if each.hit_points[0] <= 0 else None,
                max_hp=None,
                legendary_resistances=0,
                cr=each.cr if self.owned(each.id) else 0,
                level=each.level if self.owned(each.id) else None,
            )
            for each in (*visible, *fallen)
        ]
        return replace(
            force, creatures=creatures, adjustment_label=force.adjustment_label if self.is_open(force) else ""
        )

    @cached_property
    def pursuers(self) -> list[Force]:
        real = self.scene.encounter
        fleeing = real.fleeing_force
        scrubbed = (self._scrubbed(each) for each in real.forces if each is not fleeing and each.opposes)
        return [each for each in scrubbed if each.creatures]

    @cached_property
    def encounter(self) -> Encounter | None:
        """The encounter without its secrets, or None if all who flee are hidden.

        If no pursuer is in sight, a copy of the runners stands in, so that every comparison comes to 0.
        """
        own = self._scrubbed(self.scene.encounter.fleeing_force)
        if not own.creatures or self.scene.runs_unseen:
            return None
        double = Force(name="double", creatures=own.creatures, using=[])
        forces = [own, *(self.pursuers or [double])]
        return self.scene.encounter.model_copy(update={"forces": forces, "fleeing": None, "dc": None})
