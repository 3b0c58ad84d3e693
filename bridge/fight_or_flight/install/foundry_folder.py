"""Finding the `Data` folder of a Foundry on this computer."""

import json
import os
import sys
from pathlib import Path

from ..hub.errors import ServiceError
from ..server.paths import as_meant

_CURE = "Give the User Data Path from Foundry's configuration with --foundry-data."


class NoFoundry(ServiceError):
    """Foundry is in none of the usual places, which is normal when the game is hosted."""

    def __init__(self, places: list[Path]) -> None:
        self.places = ", ".join(map(str, places))
        super().__init__(f"Foundry's data folder was not found. Looked in: {self.places}. {_CURE}")


def usual_places(platform: str = sys.platform) -> list[Path]:
    home = Path.home()
    if platform == "win32":
        return [Path(os.environ.get("LOCALAPPDATA") or home / "AppData" / "Local") / "FoundryVTT"]
    if platform == "darwin":
        return [home / "Library" / "Application Support" / "FoundryVTT"]
    shares = [Path(share) for share in (os.environ.get("XDG_DATA_HOME"), home / ".local" / "share") if share]
    return [parent / "FoundryVTT" for parent in dict.fromkeys([*shares, home, Path("/local")])]


def find_data(given: Path | None = None, platform: str = sys.platform) -> Path:
    try:
        if named := given or os.environ.get("FOUNDRY_VTT_DATA_PATH"):
            folder = as_meant(named)
            if data := _data_at(folder) or _moved_from(folder):
                return data
            problem = "has no Data folder in it" if folder.exists() else "does not exist"
            source = "" if given else " (from FOUNDRY_VTT_DATA_PATH)"
            raise ServiceError(f"{folder}{source} {problem}. {_CURE}")
        places = usual_places(platform)
        for place in places:
            # The record of a move comes first, since Foundry leaves the old Data behind.
            if data := _moved_from(place) or _data_at(place):
                return data
    except OSError as error:
        raise ServiceError(f"{error.filename} cannot be read: {error.strerror}. {_CURE}") from None
    raise NoFoundry(places)


def _data_at(folder: Path) -> Path | None:
    """Finds `Data` from the user-data folder, from `Data` itself, or from `Data/modules` or a module."""
    if (folder / "Data").is_dir():
        return folder / "Data"
    if folder.is_dir():
        above = [each.parent for each in (folder, folder.parent) if each.name.lower() == "modules"]
        for each in (folder, *above):
            if each.name == "Data" or ((each / "worlds").is_dir() and (each / "systems").is_dir()):
                return each
    return None


def _moved_from(folder: Path) -> Path | None:
    options = folder / "Config" / "options.json"
    if not options.is_file():
        return None
    try:
        moved = json.loads(options.read_bytes()).get("dataPath")
    except (ValueError, AttributeError, RecursionError):
        raise ServiceError(f"{options} is not valid JSON, so it cannot say where Data is. {_CURE}") from None
    if not moved:
        return None
    if isinstance(moved, str) and "\0" not in moved:
        place = folder / os.path.expanduser(moved.strip())  # noqa: PTH111 - Path's raises on an unknown user
        if data := _data_at(place):
            return data
    raise ServiceError(f"{options} says that Foundry's data is in {moved}, but it is not there. {_CURE}")
