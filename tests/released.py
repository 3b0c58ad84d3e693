"""The module as a release ships it, Python included, unpacked for a stand-in to serve. A pytest plugin."""

from pathlib import Path

import pytest

from scripts.runtime.module import released_files


def unpack_release(folder: Path) -> Path:
    for name, content in released_files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture(scope="session")
def released_module(tmp_path_factory) -> Path:
    return unpack_release(tmp_path_factory.mktemp("released"))
