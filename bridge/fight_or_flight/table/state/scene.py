"""The table as it stood at the roll or the declaration. Later changes to tokens do not touch it."""

from copy import copy
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias

from ...protocol.base import Model
from ...protocol.facts import Secrets
from ...protocol.snapshot import Position
from ...protocol.views import Side
from ...rules.contest import Contest
from ...rules.encounter import Creature, Encounter, Force
from ...rules.phrase import Phrase

Role: TypeAlias = Literal["runs", "stays", "down", "gone", "opposes"]


class Member(Model):
    name: str
    shown: Literal["name", "nameless", "hidden"]
    alias: str | Phrase | None = None  # What players call it while it is nameless.
    actor: str | None  # Null if other creatures share the actor, so it is never written.
    combatant: str | None
    owners: list[str]
    role: Role
    base_actor: str = ""  # The id of the actor in the sidebar, which outlasts a token.
    personal: bool = False  # It is legendary, or its name is not just that of its kind.
    xp: int = 0  # For all of them, where it stands for several.
    carrier: str | None = None
    held_by: list[str] = []  # Grappled, restrained, or both.
    helpless: bool = False


class Banner(Model):
    """What a Force is called, whose side it is on, and whether players may see its numbers."""

    title: str | Phrase
    side: Side
    open: bool


class Scene(Model):
    encounter: Encounter
    banners: dict[str, Banner]  # By a Force's name in `encounter`, which is only an id.
    force: str  # The combat's id for the Force that flees.
    place: str = ""  # The name of Foundry's scene.
    position: Position
    giver: str | None
    members: dict[str, Member]
    secrets: Secrets

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        """Each event works on a copy. Only a member is changed in place, so copies share all the rest."""
        return self.model_copy(update={"members": {key: copy(each) for key, each in self.members.items()}})

    @cached_property
    def contest(self) -> Contest:
        return Contest(self.encounter)

    @cached_property
    def heads(self) -> dict[str, int]:
        return {each.id: each.count for force in self.encounter.forces for each in force.creatures}

    def banner(self, force: Force) -> Banner:
        return self.banners[force.name]

    def title(self, force: Force) -> str | Phrase:
        return self.banner(force).title

    @property
    def fleeing(self) -> Banner:
        return self.banner(self.encounter.fleeing_force)

    def with_role(self, *roles: Role) -> list[str]:
        return [key for key, member in self.members.items() if member.role in roles]

    def seen(self, key: str) -> bool:
        return key in self.members and self.members[key].shown != "hidden"

    @property
    def runs_unseen(self) -> bool:
        """Whether all who run are hidden, though those who cover them may be in sight."""
        runners = self.with_role("runs")
        return self.encounter.procedure == "contest" and bool(runners) and not any(map(self.seen, runners))

    def forces_of_players(self) -> dict[str, Force]:
        """Each player's "we". Of several, a Force on the party's side comes first, then their hero's."""

        def claim(held: tuple[Force, Creature]) -> tuple[bool, ...]:
            force, creature = held
            flees = self.members[creature.id].role != "opposes"
            return self.banner(force).side == "party", bool(creature.level), creature.counted, flees

        forces = self.encounter.forces
        held = [(force, each) for force in forces for each in force.creatures if each.id in self.members]
        return {
            user: force for force, each in sorted(held, key=claim) for user in self.members[each.id].owners
        }
