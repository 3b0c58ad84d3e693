"""The service's end of a move. It never gives up its own copy, so a move can always be made again."""

from collections.abc import Sequence
from contextlib import closing

from ...protocol.refusal import Refusal
from ...rules.phrase import say
from ..storage.database import Database, StorageError
from ..storage.store import Store
from . import saves
from .ageing import sort_by_age


def hand_out(database: Database, world: str) -> str:
    """As much as a Foundry world has room for. Older retreats stay here."""
    return saves.take(database, sort_by_age(database, world).kept).text()


def take_in(database: Database, world: str, texts: Sequence[str]) -> None:
    with closing(saves.restore(texts)) as arrived:
        _check(arrived)
        with database.transaction() as connection:
            # What was unsent when the world left has been sent since, or has come back with it.
            connection.execute("DELETE FROM outbox WHERE world = ?", (world,))
            for table in saves.TABLES:
                names = ", ".join(saves.columns(connection, table))
                for row in arrived.query(f"SELECT {names} FROM {table} ORDER BY rowid"):
                    connection.execute(
                        f"INSERT OR REPLACE INTO {table} (world, {names}) VALUES (?{', ?' * len(row)})",
                        (world, *row),
                    )


def _check(arrived: Database) -> None:
    """A row that cannot be read must not replace one that can."""
    store = Store(arrived, saves.WORLD)
    try:
        store.next_command()
        for table, read in (("combats", store.combat), ("retreats", store.retreat)):
            for (id_,) in arrived.query(f"SELECT id FROM {table}"):
                read(id_)
    except StorageError as error:
        raise Refusal("storage", say("error.history.damaged")) from error
