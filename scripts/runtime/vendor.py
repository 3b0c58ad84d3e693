"""Puts the pinned JavaScript libraries into the module's `vendor/` folder, which git ignores.

Every build of the Python package does this, and so does `python -m scripts.runtime.vendor`.
"""

import json
import posixpath
import re
import shutil
import tomllib
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from . import fetching
from .fetching import CACHE, ROOT

FOLDER = ROOT / "foundry-module" / "vendor"
_STAMP = "README.txt"
_IMPORT = re.compile(r"""^((?:import|export)\b[^;'"]*?\bfrom ['"])([^'"]+)""", re.MULTILINE)


def _pins() -> dict[str, Any]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    return dict(project["tool"]["fight-or-flight"]["vendor"])


def _notice() -> bytes:
    """Its last line changes with the pins and with this script, and so shows a folder that is out of date."""
    lines = [
        "Other people's libraries, from npm. Each has its licence in its folder.",
        "Only the paths of their imports are changed, and files that are not used are left out.",
        *(f"{name} {pin['version']}" for name, pin in _pins().items()),
        sha256(json.dumps(_pins()).encode() + Path(__file__).read_bytes()).hexdigest(),
    ]
    return "".join(f"{line}\n" for line in lines).encode()


def is_current() -> bool:
    return (FOLDER / _STAMP).is_file() and (FOLDER / _STAMP).read_bytes() == _notice()


def update() -> None:
    if is_current():
        return
    CACHE.mkdir(exist_ok=True)
    published = {
        f"{name}/{path}": content
        for name, pin in _pins().items()
        for path, content in fetching.untar((name, pin["version"], pin["sha256"])).items()
    }
    entries = [f"{name}/{path}" for name, pin in _pins().items() for path in pin.get("imported", ())]
    licences = {path: text for path, text in published.items() if "/LICENSE" in path}
    shutil.rmtree(FOLDER, ignore_errors=True)
    # The stamp comes last, so that a run which was cut short is done again.
    for path, content in {**dict(_scripts(entries, published)), **licences, _STAMP: _notice()}.items():
        file = FOLDER / path.removeprefix("@")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)


def _scripts(entries: list[str], published: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """The entries and all that they import, each with its types for `tsc`."""
    waiting, done = set(entries), set[str]()
    while waiting - done:
        script = min(waiting - done)
        done.add(script)
        for path in (script, re.sub(r"\.(m?)js$", r".d.\1ts", script)):
            text, imported = _with_relative_imports(path, published[path].decode())
            waiting |= imported
            yield path, text.encode()


def _with_relative_imports(path: str, text: str) -> tuple[str, set[str]]:
    """A browser cannot find a package by its name. Also returns the scripts that this one imports."""
    folder, imported = posixpath.dirname(path), set[str]()

    def relink(found: re.Match[str]) -> str:
        start, name = found.groups()
        target = posixpath.normpath(f"{folder}/{name}") if name.startswith(".") else name
        target = re.sub(r"\.ts$", ".js", target) if target.endswith((".js", ".ts")) else f"{target}/index.js"
        imported.add(target)
        return f"{start}./{posixpath.relpath(target.removeprefix('@'), folder.removeprefix('@'))}"

    return _IMPORT.sub(relink, text), imported


if __name__ == "__main__":
    update()
