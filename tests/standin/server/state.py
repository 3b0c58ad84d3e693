"""What one running stand-in knows, shared by its HTTP routes and its sockets."""

import json
from collections import defaultdict
from pathlib import Path

from ..switches import Switches
from .database import Database
from .files import FileStore
from .schema import random_id

BUILDS = {13: 348, 14: 365}
#: What a major version of dnd5e stands for. Any other is given in full, such as "5.1.10".
SYSTEM_VERSIONS = {"5": "5.3.3", "6": "6.0.0"}


class State:
    def __init__(
        self,
        world,
        *,
        generation: int,
        switches: Switches,
        module: Path,
        module_enabled: bool,
        system: str,
        system_version: str,
        prefix: str,
        dice_so_nice: bool,
        host_login: bool,
        active: bool,
    ):
        self.world = world
        self.generation = generation
        self.version = f"{generation}.{BUILDS[generation]}"
        self.switches = switches
        self.module = module
        self.manifest = json.loads((module / "module.json").read_text("utf-8"))
        self.module_enabled = module_enabled
        self.system = {
            "id": system,
            "title": system,
            "version": SYSTEM_VERSIONS.get(system_version, system_version),
        }
        self.prefix = f"/{prefix.strip('/')}" if prefix.strip("/") else ""
        self.dice_so_nice = dice_so_nice
        self.host_login = host_login
        self.active = active
        self.run_id = random_id()
        stats = {"coreVersion": self.version, "systemId": system, "systemVersion": self.system["version"]}
        self.database = Database(world.documents, generation, switches, stats)
        if world.bestiary:
            self.database.add_actor_pack(world.id, "Bestiary", world.bestiary)
        self.files = FileStore(world.id)
        #: Session id to user id, which is None before login.
        self.sessions: dict[str, str | None] = {}
        self.sent: dict[str | None, list[tuple[str, list]]] = defaultdict(list)
        #: By user id, each HTTP answer's path and body. A static file stands for its own content.
        self.served: dict[str | None, list[tuple[str, bytes | Path]]] = defaultdict(list)

    def user_named(self, name: str | None) -> dict | None:
        return next((user for user in self.database.documents["users"] if user["name"] == name), None)
