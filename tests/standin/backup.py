"""A copy of a world's folder, as Foundry's Setup screen makes (the official article "backups")."""

from copy import deepcopy
from dataclasses import dataclass

from .server.files import Tree
from .server.packs import Pack
from .server.state import State


@dataclass
class Backup:
    """A test may edit one before restoring it, to damage or drop what was stored."""

    documents: dict[str, list]
    packs: dict[str, Pack]
    data: Tree
    #: A real backup leaves this out. It stands for a copy of the server's whole data folder.
    private: set[str]

    @classmethod
    def of(cls, state: State) -> "Backup":
        database, files = state.database, state.files
        return deepcopy(cls(database.documents, database.packs, files.data, files.private))

    def restore(self, state: State, *, privacy: bool) -> None:
        copy = deepcopy(self)
        state.database.documents, state.database.packs = copy.documents, copy.packs
        state.files.data, state.files.private = copy.data, copy.private if privacy else set()
