"""Reads actors as dnd5e's "Export Data" saves them, or one a line from `.jsonl.gz`."""

import gzip
import json
from pathlib import Path


def read_actors(path: Path | str) -> list[dict]:
    path = Path(path)
    raw = path.read_bytes()
    if path.suffix == ".gz":
        raw = gzip.decompress(raw)
    texts = raw.splitlines() if ".jsonl" in path.suffixes else [raw]
    actors = [json.loads(text) for text in texts if text.strip()]
    if not all(isinstance(actor, dict) and {"name", "type", "system"} <= set(actor) for actor in actors):
        raise ValueError("not an actor export")
    return actors
