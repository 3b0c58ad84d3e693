"""The module as a release ships it: with the runtime, and a manifest that says so."""

from collections.abc import Mapping

from fight_or_flight import bundle

from .fetching import ROOT
from .packing import runtime_files


def released_files(links: Mapping[str, str] | None = None) -> dict[str, bytes]:
    additions = {**(links or {}), "flags": {bundle.MODULE_ID: {"runtime": True}}}
    return {**bundle.files(additions), "LICENSE": (ROOT / "LICENSE").read_bytes(), **runtime_files()}
