"""Putting the module into Foundry's `Data` folder, whole or not at all."""

import json
import os
import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from .. import bundle
from ..hub.errors import ServiceError


def module_folder(data: Path) -> Path:
    return data / "modules" / bundle.MODULE_ID


def installed_version(data: Path) -> str | None:
    try:
        return str(json.loads((module_folder(data) / "module.json").read_bytes())["version"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def has_python(data: Path) -> bool:
    return (module_folder(data) / "runtime").is_dir()


def is_current(data: Path) -> bool:
    """The manifest may have more in it than ours, since a copy that Foundry downloaded has links."""
    folder = module_folder(data)
    try:
        found = json.loads((folder / "module.json").read_bytes())
        return found | bundle.manifest() == found and all(
            name == "module.json" or (folder / name).read_bytes() == content
            for name, content in bundle.files().items()
        )
    except (OSError, ValueError, TypeError):
        return False


def install_module(data: Path, files: Mapping[str, bytes]) -> None:
    target = module_folder(data)
    # The work is done beside the target, since a rename is all or nothing only within one disk.
    work = target.with_name(f".{bundle.MODULE_ID}-{secrets.token_hex(4)}")
    new, old = work / "new", work / "old"
    try:
        if target.resolve() != target.parent.resolve() / target.name or (target / ".git").exists():
            raise ServiceError(f"{target} is a link or a git checkout. Move it away, and install again.")
        for name, content in files.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(content)
        try:
            if target.exists():
                target.rename(old)
            new.rename(target)
        finally:
            if old.exists() and not target.exists():
                with suppress(OSError):
                    old.rename(target)
    except OSError as error:
        state = f"The old one is in {old}" if _stranded(old, target) else "Nothing was changed"
        raise ServiceError(
            f"The module cannot be written to {target}: {error.strerror}. {state}."
            " Close Foundry, check that you may write there and that the disk has room, and try again."
        ) from None
    finally:
        if not _stranded(old, target):
            shutil.rmtree(work, ignore_errors=True)


def _stranded(old: Path, target: Path) -> bool:
    return os.path.lexists(old) and not os.path.lexists(target)
