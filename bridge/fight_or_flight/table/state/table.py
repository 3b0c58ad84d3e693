"""One combat as an event or a view meets it: what is stored, and what the module last reported."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b

from ...house_rules.world import settings_of
from ...protocol.commands import Command
from ...protocol.facts import Resources, Secrets, WorldFacts
from ...protocol.refusal import Refusal
from ...protocol.snapshot import CreatureFacts, Snapshot
from ...rules.phrase import Phrase, say
from ...rules.settings import Settings
from ...systems.dnd5e.leaning import without_looters
from ...systems.dnd5e.names import common_kinds
from .combat import Combat
from .identity import identify
from .retreat import Retreat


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
    resources: Mapping[str, Resources] = field(default_factory=dict)  # by actor, while a retreat is open
    now: str = ""
    seed: str = ""
    orders: list[Order] = field(default_factory=list)
    notices: list[Phrase] = field(default_factory=list)
    changed: list[Retreat] = field(default_factory=list)

    @property
    def open(self) -> Retreat | None:
        current = self.retreats.get(self.combat.current or "")
        return current if current and current.is_open else None

    @property
    def asking(self) -> list[Retreat]:
        """The retreats that may have a question for players: the latest result, and the open one.

        A question about a result would give it away, so it waits until the card shows that result.
        """
        latest = self.retreats.get(self.combat.latest or "")
        shown = latest and not latest.is_open and self.exists and latest.card.is_answered
        return [each for each in (latest if shown else None, self.open) if each]

    @property
    def busy(self) -> bool:
        """Whether a retreat is between its Roll or declaration and its result."""
        return self.open is not None and self.open.stage == "under_way"

    def drafted(self) -> Retreat:
        """The open retreat, while it can still be changed."""
        if not self.open or self.busy:
            raise Refusal("stale", say("error.not_open"))
        return self.open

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
        """By each creature's lasting key. `CreatureFacts.key` differs from it once its token is replaced."""
        found = identify(self.combat.identities, self.snapshot.creatures if self.snapshot else [])
        nearby = {key: each for key, each in self.nearby.items() if self.combat.invited.get(key)}
        found |= nearby | {key: guest.facts for key, guest in self.combat.guests.items()}
        players, is_foe = self.world.players.keys(), self.combat.is_foe
        return {key: without_looters(each, players, is_foe=is_foe(key)) for key, each in found.items()}

    @cached_property
    def nearby(self) -> dict[str, CreatureFacts]:
        found = self.snapshot.nearby if self.snapshot else []
        return {each.key: without_looters(each, self.world.players.keys()) for each in found}

    @cached_property
    def on_turn(self) -> str | None:
        running = self.snapshot.position.combatant if self.snapshot else None
        return next((key for key, each in self.facts.items() if running and each.combatant == running), None)

    @cached_property
    def kinds(self) -> set[str]:
        return common_kinds(self.facts.values(), self.world.secrets)

    @cached_property
    def rules(self) -> Settings:
        return settings_of(self.world)

    def facts_of(self, key: str) -> CreatureFacts:
        if key not in self.facts:
            raise Refusal("not_found", say("error.no_creature"))
        return self.facts[key]

    @cached_property
    def _shared_actors(self) -> set[str]:
        return {each.actor for each in self.snapshot.creatures if each.shared} if self.snapshot else set()

    def own_actor(self, key: str) -> str | None:
        """The creature's actor, unless a write to it would reach other creatures."""
        actor = self.facts[key].actor
        return None if key in self.combat.guests or actor in self._shared_actors else actor

    def actor_to_write(self, retreat: Retreat, key: str) -> str | None:
        """A member's present actor, or the one that it had at the roll if it has left the combat."""
        return self.own_actor(key) if key in self.facts else retreat.scene.members[key].actor

    def secrets(self, retreat: Retreat) -> Secrets:
        """What players may see of it. While it is under way, a change of settings can only hide more."""
        if not retreat.frozen:
            return self.world.secrets
        frozen = retreat.frozen.secrets
        return frozen.stricter(self.world.secrets) if retreat.is_open else frozen

    def still_at(self, retreat: Retreat) -> bool:
        """Whether it is still the turn on which this retreat was rolled."""
        return self.snapshot is not None and self.snapshot.position == retreat.scene.position

    def players_among(self, users: Iterable[str]) -> list[str]:
        """Each of them once, without GMs and users who have been deleted."""
        return [user for user in dict.fromkeys(users) if user in self.world.players]

    def online(self, users: Iterable[str]) -> list[str]:
        return [user for user in self.players_among(users) if self.world.players[user].online]

    def player_name(self, user: str) -> str:
        return self.world.players[user].name if user in self.world.players else "?"

    def new_id(self) -> str:
        """A Foundry id. It follows from the event, so the machine stays pure."""
        self.seed = blake2b(self.seed.encode(), digest_size=8).hexdigest()
        return self.seed

    def order(self, command: Command, retreat: Retreat | None = None) -> str:
        self.orders.append(Order(self.new_id(), retreat.id if retreat else None, command))
        return self.orders[-1].id
