"""Reads actors as dnd5e's "Export Data" saves them, or one a line from `.jsonl.gz`."""

import gzip
import json
from pathlib import Path


def _is_export(actor) -> bool:
    return isinstance(actor, dict) and all(actor.get(field) for field in ("name", "type", "system"))


def read_actors(path: Path | str) -> list[dict]:
    path = Path(path)
    raw = path.read_bytes()
    suffixes = [suffix.lower() for suffix in path.suffixes]
    if suffixes[-1:] == [".gz"]:
        raw = gzip.decompress(raw)
    texts = raw.splitlines() if ".jsonl" in suffixes else [raw]
    actors = [json.loads(text) for text in texts if text.strip()]
    if not actors or not all(map(_is_export, actors)):
        raise ValueError("not an actor export")
    return actors
