"""The server's data folder, as the file picker reaches it.

Sources: foundry-vtt-types client/applications/apps/file-picker and common/constants; the official article
"file-picker" and foundryvtt issues 7545 and 9553 for private folders; a third party's tests on 13.351, titled
"Task 52 findings: image upload spike", for the refusals; ForgeVTT/fvtt-module-forge-vtt
src/utils/ForgeVTTFilePickerCore.mjs for The Forge.
"""

import posixpath
from collections import defaultdict
from dataclasses import dataclass, field

from ..switches import Switches
from .permissions import ASSISTANT, may
from .schema import Refused

_UPLOADABLE = {".csv", ".json", ".md", ".pdf", ".tsv", ".txt", ".xml", ".png", ".jpg", ".svg", ".webp"}
#: Stands for the host name of The Forge's Assets Libraries.
LIBRARIES = "forge-assets"


def _tidy(path: str) -> str:
    """`..` stops at the data folder."""
    return posixpath.normpath(f"/{path.lstrip('/')}")[1:]


def _inside(paths, folder: str) -> list[str]:
    return sorted(path for path in paths if path and posixpath.dirname(path) == folder)


@dataclass
class Tree:
    folders: set[str] = field(default_factory=lambda: {""})
    files: dict[str, bytes] = field(default_factory=dict)

    def make(self, folder: str) -> None:
        """Make a folder and all that lead to it."""
        while folder:
            self.folders.add(folder)
            folder = posixpath.dirname(folder)

    def require(self, folder: str) -> None:
        if folder not in self.folders:
            raise Refused(f"Directory {folder} does not exist or is not accessible")

    def listing(self, folder: str) -> dict:
        listed = {"dirs": _inside(self.folders, folder), "files": _inside(self.files, folder)}
        return listed | {"target": folder, "gridSize": None, "extensions": []}


class FileStore:
    def __init__(self, world_id: str):
        self.data = Tree()
        self.data.make(f"worlds/{world_id}")
        #: The server's record of private folders, which lies outside every world.
        self.private: set[str] = set()
        #: Each user's own Assets Library on The Forge, by user id.
        self.libraries: dict[str, Tree] = defaultdict(Tree)

    def read(self, path: str) -> bytes | None:
        """A file whose address is known needs no log-in."""
        if path.startswith(f"{LIBRARIES}/"):
            user_id, _, inner = path.removeprefix(f"{LIBRARIES}/").partition("/")
            return self.libraries[user_id].files.get(inner)
        return self.data.files.get(path)

    def manage(self, user: dict, request: dict, options: dict, switches: Switches) -> dict | str:
        target = _tidy(request["target"])
        if request["storage"] == "forgevtt" and switches.on_the_forge:
            return self._manage_library(user, request["action"], target)
        if not may(user, "FILES_BROWSE"):
            raise Refused("You do not have permission to browse the host file system!")
        if request["storage"] != "data":
            raise Refused(f"The requested file storage {request['storage']} does not exist!")
        match request["action"]:
            case "browseFiles":
                return self._browse(user, target, switches)
            case "createDirectory":
                return self._create(user, target, switches)
            case "configurePath":
                return self._configure(user, target, options)
        raise Refused(f"Unknown action {request['action']}")

    def upload(self, user: dict, source: str, folder: str, name: str, body: bytes, switches: Switches) -> str:
        """Returns the stored path. An upload overwrites."""
        folder, name = _tidy(folder), posixpath.basename(name)
        if source == "forgevtt" and switches.on_the_forge:
            self.libraries[user["_id"]].make(folder)
            self.libraries[user["_id"]].files[posixpath.join(folder, name)] = body
            return posixpath.join(LIBRARIES, user["_id"], folder, name)
        self._require_writer(user, switches)
        self.data.require(folder)
        if posixpath.splitext(name)[1].lower() not in _UPLOADABLE:
            raise Refused(f"The file {name} has a disallowed extension")
        path = posixpath.join(folder, name.lower() if switches.names_lower_cased else name)
        self.data.files[path] = body
        return path

    def _require_writer(self, user: dict, switches: Switches) -> None:
        if switches.uploads_refused or switches.on_the_forge or not may(user, "FILES_UPLOAD"):
            raise Refused(f"User [{user['_id']}] does not have permission to upload files.")

    def _browse(self, user: dict, folder: str, switches: Switches) -> dict:
        self.data.require(folder)
        if folder in self.private and user["role"] < ASSISTANT and switches.privacy_honoured:
            raise Refused(f"Directory {folder} does not exist or is not accessible")
        privacy = {"private": folder in self.private, "privateDirs": _inside(self.private, folder)}
        return self.data.listing(folder) | privacy

    def _create(self, user: dict, folder: str, switches: Switches) -> str:
        self._require_writer(user, switches)
        parent, name = posixpath.split(folder)
        folder = posixpath.join(parent, name.lower() if switches.names_lower_cased else name)
        if parent not in self.data.folders:
            raise Refused(f"ENOENT: no such file or directory, mkdir '/Data/{folder}'")
        if folder in self.data.folders:
            raise Refused(f"EEXIST: file already exists, mkdir '/Data/{folder}'")
        self.data.make(folder)
        return f"/Data/{folder}"

    def _configure(self, user: dict, folder: str, options: dict) -> dict:
        if user["role"] < ASSISTANT:
            raise Refused("You do not have permission to configure this path")
        self.data.require(folder)
        (self.private.add if options.get("private") else self.private.discard)(folder)
        return {"private": folder in self.private}

    def _manage_library(self, user: dict, action: str, folder: str) -> dict:
        library = self.libraries[user["_id"]]
        if action == "createDirectory":
            library.make(folder)
            return {"success": True}
        return library.listing(folder) | {"private": True, "privateDirs": []}
