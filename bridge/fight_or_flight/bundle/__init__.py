"""The Foundry module that ships with the service: its folder, manifest, version and zip."""

import io
import json
import zipfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

MODULE_ID = "fight-or-flight"

_IN_WHEEL = Path(__file__).parents[1] / "foundry-module"
_IN_CHECKOUT = Path(__file__).parents[3] / "foundry-module"
# An editable install runs from the checkout, where the module stands beside `bridge/`.
FOLDER = _IN_WHEEL if _IN_WHEEL.is_dir() else _IN_CHECKOUT


def manifest() -> dict[str, Any]:
    data: dict[str, Any] = json.loads((FOLDER / "module.json").read_bytes())
    return data


@cache
def version() -> str:
    return str(manifest()["version"])


def files(links: Mapping[str, object] | None = None) -> dict[str, bytes]:
    """The module by relative path. `links` adds to the manifest, such as its `download` address."""
    paths = sorted(path for path in FOLDER.rglob("*") if path.is_file())
    found = {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in paths}
    if links:
        found["module.json"] = json.dumps({**manifest(), **links}, indent=2).encode()
    return found


def zip_of(contents: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for name, content in contents.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            zipped.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
