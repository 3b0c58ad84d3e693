"""One combat as an event or a view meets it: what is stored, and what the module last reported."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b

from ..protocol.commands import Command
from ..protocol.facts import WorldFacts
from ..protocol.refusal import Refusal
from ..protocol.snapshot import CreatureFacts, Snapshot
from ..rules.phrase import Phrase, say
from .combat import Combat
from .retreat import Retreat, Write


@dataclass
class Order:
    """A command on its way to the outbox."""

    id: str
    retreat: str | None
    command: Command


@dataclass
class Table:
    combat: Combat
    retreats: dict[str, Retreat]  # the live ones, and any other that the event is about
    world: WorldFacts
    snapshot: Snapshot | None
    now: str = ""
    seed: str = ""
    orders: list[Order] = field(default_factory=list)
    notices: list[Phrase] = field(default_factory=list)
    changed: list[Retreat] = field(default_factory=list)

    @property
    def current(self) -> Retreat | None:
        return self.retreats[self.combat.current] if self.combat.current else None

    @property
    def open(self) -> Retreat | None:
        current = self.current
        return current if current and current.is_open else None

    @property
    def busy(self) -> bool:
        """Whether a retreat is between its Roll or declaration and its result."""
        return self.open is not None and self.open.stage != "open"

    @property
    def draft(self) -> Retreat:
        """The open retreat, while it can still be changed."""
        current = self.current
        if not current or current.stage != "open":
            raise Refusal("stale", say("error.not_open"))
        return current

    @property
    def exists(self) -> bool:
        return self.combat.id in self.world.combats

    @property
    def seen(self) -> Snapshot:
        if self.snapshot is None:
            raise Refusal("not_found", say("error.no_combat"))
        return self.snapshot

    @cached_property
    def facts(self) -> dict[str, CreatureFacts]:
        found = {each.key: each for each in self.snapshot.creatures} if self.snapshot else {}
        return found | {key: guest.facts for key, guest in self.combat.guests.items()}

    def facts_of(self, key: str) -> CreatureFacts:
        if key not in self.facts:
            raise Refusal("not_found", say("error.no_creature"))
        return self.facts[key]

    def stands_for_others(self, key: str) -> bool:
        """A guest, or one of several combatants with no token: a change to its actor would reach them all."""
        actor = self.facts[key].actor
        if key.startswith("Combat."):
            return any(each.actor == actor and each.key != key for each in self.facts.values())
        return key in self.combat.guests

    def still_at(self, retreat: Retreat) -> bool:
        """Whether it is still the turn on which this was rolled."""
        return self.snapshot is not None and self.snapshot.position == retreat.scene.position

    def online(self, users: Iterable[str]) -> list[str]:
        players = self.world.players
        return [user for user in users if user in players and players[user].online]

    def new_id(self) -> str:
        """A Foundry id. It follows from the event, so the machine stays pure."""
        self.seed = blake2b(self.seed.encode(), digest_size=8).hexdigest()
        return self.seed

    def order(self, command: Command, retreat: Retreat | None = None) -> str:
        self.orders.append(Order(self.new_id(), retreat.id if retreat else None, command))
        return self.orders[-1].id

    def write(self, retreat: Retreat, command: Command, purpose: str, name: str = "") -> None:
        """Order a command whose acknowledgement this retreat must remember."""
        retreat.writes[self.order(command, retreat)] = Write(command=command, purpose=purpose, name=name)
