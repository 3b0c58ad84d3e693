"""One-use codes, and the tokens that they are traded for. The database holds only their hashes."""

import secrets
from hashlib import sha256
from typing import NamedTuple

from ..hub import limits
from ..hub.clock import Clock
from ..hub.handshake import Admitted
from ..hub.storage.database import Database
from ..protocol.incoming import Hello
from ..protocol.refusal import Refusal
from ..rules.phrase import say

# Crockford's base 32: ten characters are 50 bits, and no two look alike.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")


def _hash(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def _code_hash(typed: str) -> str:
    return _hash("".join(filter(str.isalnum, typed.upper().translate(_LOOK_ALIKES))))


class Browser(NamedTuple):
    id: int
    world: str
    label: str
    paired: str


class PairedBrowsers:
    def __init__(self, database: Database, clock: Clock | None = None) -> None:
        self.database, self.clock = database, clock or Clock()

    def new_code(self, world: str | None = None) -> str:
        """The code joins the world that is named. With none, it is for a world new to this service."""
        letters = "".join(secrets.choice(_ALPHABET) for _ in range(10))
        now = self.clock.now().timestamp()
        with self.database.transaction() as connection:
            connection.execute("DELETE FROM codes WHERE expires < ?", (now,))
            connection.execute(
                "INSERT INTO codes VALUES (?, ?, ?)", (_code_hash(letters), world, now + limits.CODE_SECONDS)
            )
        return f"{letters[:5]}-{letters[5:]}"

    def worlds(self) -> dict[str, str]:
        """Returns each world's title by its id."""
        return dict(self.database.query("SELECT id, title FROM worlds ORDER BY created"))

    def redeem(self, hello: Hello) -> str:
        """Trade the code for a token. A refusal leaves every code as it was."""
        code, now = _code_hash(hello.code or ""), self.clock.now().timestamp()
        found = self.database.query("SELECT world FROM codes WHERE hash = ? AND expires >= ?", code, now)
        if not found:
            raise Refusal("bad_code", say("error.bad_code"))
        if found[0][0] not in (None, hello.world):
            raise Refusal("bad_code", say("error.other_world"))
        # Every player can read a world's id, so a code for a new world must not open an old one.
        if found[0][0] is None and hello.world in self.worlds():
            raise Refusal("world_taken", say("error.world_taken"))
        token, stamp = secrets.token_urlsafe(32), self.clock.stamp()
        with self.database.transaction() as connection:
            connection.execute("DELETE FROM codes WHERE hash = ?", (code,))
            connection.execute(
                "INSERT OR IGNORE INTO worlds VALUES (?, ?, ?)", (hello.world, hello.title, stamp)
            )
            connection.execute(
                "INSERT INTO browsers (world, token_hash, label, paired) VALUES (?, ?, ?, ?)",
                (hello.world, _hash(token), hello.browser, stamp),
            )
        return token

    def admit(self, hello: Hello) -> Admitted:
        new_token = self.redeem(hello) if hello.code else None
        token_hash = _hash(new_token or hello.token or "")
        found = self.database.query(
            "SELECT id FROM browsers WHERE world = ? AND token_hash = ?", hello.world, token_hash
        )
        if not found:
            raise Refusal("not_paired", say("error.not_paired"))
        return Admitted(found[0][0], new_token)

    def still_admitted(self, browser: int) -> bool:
        return bool(self.database.query("SELECT 1 FROM browsers WHERE id = ?", browser))

    def browsers(self) -> list[Browser]:
        rows = self.database.query("SELECT id, world, label, paired FROM browsers ORDER BY id")
        return [Browser(*row) for row in rows]

    def revoke_browser(self, browser: int) -> None:
        with self.database.transaction() as connection:
            connection.execute("DELETE FROM browsers WHERE id = ?", (browser,))

    def revoke_world(self, world: str) -> None:
        """The world stays known, so that a code for a new world still cannot open its history."""
        with self.database.transaction() as connection:
            connection.execute("DELETE FROM browsers WHERE world = ?", (world,))
            connection.execute("DELETE FROM codes WHERE world = ?", (world,))
