"""The real service, in a process of its own, on loopback."""

import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from fight_or_flight.protocol import VERSION
from fight_or_flight.protocol.incoming import Hello
from fight_or_flight.service.database import Database
from fight_or_flight.service.pairing import Pairing
from tests.standin.server.schema import random_id

COMMAND = [sys.executable, "-m", "fight_or_flight"]


class ServiceProcess:
    def __init__(self, folder: Path):
        self.folder = folder
        self.port = 0
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def address(self) -> str:
        return f"127.0.0.1:{self.port}"

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self):
        """Returns once it listens. A second start uses the same port."""
        flags = ["--host", "127.0.0.1", "--port", str(self.port), "--data-dir", str(self.folder)]
        self.process = subprocess.Popen([*COMMAND, "serve", *flags], stdout=subprocess.PIPE, text=True)
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if "Pairing code" in line:
                self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.printed)[1])
                self.code = line.split()[2]
                return self
        raise RuntimeError(f"The service did not start: {self.printed}")

    def stop(self) -> None:
        if self.running:
            self.process.terminate()
            self.process.communicate(timeout=30)

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def new_code(self, world: str | None = None) -> str:
        with closing(Database(self.folder)) as database:
            return Pairing(database).new_code(world)

    def pair(self, world, users) -> str:
        """Give a stand-in's world, and these users' browsers, what pairing would. Returns the world's id."""
        world_id = random_id()
        world.set_setting("fight-or-flight.world", {"id": world_id, "folder": world.id})
        with closing(Database(self.folder)) as database:
            pairing = Pairing(database)
            for index, user in enumerate(users):
                code = pairing.new_code(world_id if index else None)
                hello = {"world": world_id, "title": world.title, "tab": "tab", "user": "gm", "browser": user}
                token = pairing.redeem(Hello(type="hello", protocol=VERSION, code=code, **hello))
                tokens = {f"{world_id} ws://{self.address}/ws": token}
                for key, value in {"address": self.address, "tokens": tokens, "welcomed": True}.items():
                    world.set_client_setting(user, f"fight-or-flight.{key}", value)
        return world_id
