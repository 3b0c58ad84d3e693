"""The real service, in a process of its own, on loopback."""

import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from fight_or_flight.hub.storage.database import Database
from fight_or_flight.protocol import VERSION
from fight_or_flight.protocol.incoming import Hello
from fight_or_flight.server.pairing import PairedBrowsers
from tests.standin import SERVICE
from tests.standin.server.schema import random_id

COMMAND = [sys.executable, "-m", "fight_or_flight"]


class _Process:
    def __init__(self, folder: Path):
        self.folder = folder
        self.process = None
        self.printed = ""

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def _launch(self, *arguments: str, **options) -> None:
        command = [*COMMAND, *arguments, "--data-dir", str(self.folder)]
        self.process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, **options
        )
        self.printed = ""

    def wait_for(self, words: str) -> str:
        """The next line that it prints with these words."""
        for line in self.process.stdout:
            self.printed += line
            if words in line:
                return line
        raise RuntimeError(f"The service ended without saying {words!r}: {self.printed}")

    def finish(self) -> int:
        """Waits for it to end, and gives its exit code."""
        with self.process:
            self.printed += self.process.stdout.read()
        return self.process.returncode

    def stop(self) -> None:
        if self.running:
            self.process.terminate()
            self.finish()

    def kill(self) -> None:
        self.process.kill()
        self.finish()

    def run(self, *arguments: str) -> str:
        """What another command prints, on the same data folder."""
        return subprocess.check_output([*COMMAND, *arguments, "--data-dir", str(self.folder)], text=True)

    def new_code(self, world: str | None = None) -> str:
        with closing(Database(self.folder)) as database:
            return PairedBrowsers(database).new_code(world)

    def pair(self, world, users) -> str:
        """Give a stand-in's world, and these users' browsers, what pairing would. Returns the world's id."""
        world_id, key = random_id(), self._choose(world, users)
        world.set_setting("fight-or-flight.world", {"id": world_id, "folder": world.id})
        with closing(Database(self.folder)) as database:
            pairing = PairedBrowsers(database)
            for index, user in enumerate(users):
                code = pairing.new_code(world_id if index else None)
                hello = {"world": world_id, "title": world.title, "tab": "tab", "user": "gm", "browser": user}
                token = pairing.redeem(Hello(type="hello", protocol=VERSION, code=code, **hello))
                world.set_client_setting(user, "fight-or-flight.tokens", {f"{world_id} {key}": token})
                world.set_client_setting(user, "fight-or-flight.welcomed", True)
        return world_id


class ServiceProcess(_Process):
    """`fight-or-flight serve`."""

    def __init__(self, folder: Path, *flags: str):
        super().__init__(folder)
        self.flags = flags
        self.port = 0

    @property
    def address(self) -> str:
        return f"127.0.0.1:{self.port}"

    def start(self):
        """Returns once it listens. A second start uses the same port."""
        self._launch("serve", "--host", "127.0.0.1", "--port", str(self.port), *self.flags)
        self.code = self.wait_for("Pairing code").split()[2]
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.printed)[1])
        return self

    def _choose(self, world, users) -> str:
        for user in users:
            world.set_client_setting(user, "fight-or-flight.address", self.address)
        return f"ws://{self.address}/ws"


class HostedProcess(_Process):
    """`fight-or-flight connect`. Its `printed` includes standard error."""

    def __init__(self, folder: Path, foundry=None):
        super().__init__(folder)
        self.foundry = foundry

    def launch(self, *, url: str | None = None, user: str = SERVICE, password: str | None = None):
        password = self.foundry.world.passwords[SERVICE] if password is None else password
        environment = os.environ | {"FOF_FOUNDRY_PASSWORD": password}
        arguments = ["connect", url or self.foundry.url, "--user", user]
        self._launch(*arguments, env=environment, stderr=subprocess.STDOUT)
        return self

    def start(self):
        """Returns once it is logged in, and has passed its probe."""
        self.code = self.launch().wait_for("Pairing code").split()[2]
        return self

    def _choose(self, world, _users) -> str:
        world.set_setting("fight-or-flight.serviceUser", world.user_id(SERVICE))
        return f"user:{world.user_id(SERVICE)}"
