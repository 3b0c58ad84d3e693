"""A world's compendium packs.

Sources: foundry-vtt-types client/documents/collections/compendium-collection, client/game (`Data.Pack`)
and common/documents/{actor,journal-entry} (`compendiumIndexFields`).
"""

import re
from dataclasses import dataclass, field

from .merge import expand
from .schema import Refused

INDEX_FIELDS = ("_id", "name", "sort", "folder")
ACTOR_INDEX_FIELDS = (*INDEX_FIELDS, "img", "type")


@dataclass
class Pack:
    metadata: dict
    documents: list[dict] = field(default_factory=list)

    def at_login(self) -> dict:
        """Every user gets this, whatever the pack's ownership."""
        fields = ACTOR_INDEX_FIELDS if self.metadata["type"] == "Actor" else INDEX_FIELDS
        return self.metadata | {"index": [index_entry(document, fields) for document in self.documents]}


def new_pack(world_id: str, request: dict) -> Pack:
    if request.get("type") not in ("Actor", "JournalEntry"):
        raise Refused("The stand-in models only packs of Actor and JournalEntry documents")
    label = request.get("label") or ""
    name = request.get("name") or "-".join(re.findall(r"[a-z0-9]+", label.lower()))
    if not label or not re.fullmatch(r"[A-Za-z0-9_-]+", name):
        raise Refused("A compendium pack needs a label, and a name of letters, digits, - and _")
    return Pack(
        {
            "id": f"world.{name}",
            "name": name,
            "label": label,
            "type": request["type"],
            "path": f"worlds/{world_id}/packs/{name}",
            "packageType": "world",
            "packageName": world_id,
            "ownership": {"PLAYER": "OBSERVER", "ASSISTANT": "OWNER"},
            "flags": {},
        }
    )


def value_at(document: dict, path: str):
    for key in path.split("."):
        document = document.get(key) if isinstance(document, dict) else None
    return document


def index_entry(document: dict, fields) -> dict:
    values = {path: value_at(document, path) for path in ("_id", *fields)}
    return expand({path: value for path, value in values.items() if value is not None or path in document})


def matches(document: dict, query: dict) -> bool:
    return all(
        value_at(document, key.removesuffix("__in")) in (wanted if key.endswith("__in") else [wanted])
        for key, wanted in query.items()
    )
