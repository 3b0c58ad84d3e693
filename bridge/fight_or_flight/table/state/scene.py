"""The table as it stood at the roll or the declaration. Later changes to tokens do not touch it."""

from typing import Literal, TypeAlias

from pydantic import Field

from ...protocol.base import Model
from ...protocol.facts import Secrets
from ...protocol.snapshot import Position
from ...protocol.views import Side
from ...rules.encounter import Encounter, Force
from ...rules.phrase import Phrase

Role: TypeAlias = Literal["runs", "stays", "down", "gone", "opposes"]


class Member(Model):
    name: str
    shown: Literal["name", "nameless", "hidden"]
    alias: str | Phrase | None = Field(None, description="What players call it while it is nameless.")
    actor: str | None = Field(description="Null if other creatures share the actor, so it is never written.")
    combatant: str | None
    owners: list[str]
    role: Role
    base_actor: str = Field("", description="The id of the actor in the sidebar, which outlasts a token.")
    personal: bool = Field(False, description="It is legendary, or its name is not just that of its kind.")
    xp: int = Field(0, description="For all of them, where it stands for several.")
    carrier: str | None = None
    held_by: list[str] = Field([], description="Grappled, restrained, or both.")
    helpless: bool = False


class Banner(Model):
    """What a Force is called, whose side it is on, and whether players may see its numbers."""

    title: str | Phrase
    side: Side
    open: bool


class Scene(Model):
    encounter: Encounter
    banners: dict[str, Banner] = Field(description="By a Force's name in `encounter`, which is only an id.")
    force: str = Field(description="The combat's id for the Force that flees.")
    place: str = Field("", description="The name of Foundry's scene.")
    position: Position
    giver: str | None
    members: dict[str, Member]
    secrets: Secrets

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
