"""Stored documents, and `modifyDocument` on them (foundry-vtt-types common/abstract/socket, backend)."""

import time
from copy import deepcopy
from dataclasses import dataclass

from ..switches import Switches
from . import migrate
from .merge import expand, merge
from .packs import Pack, index_entry, matches, new_pack
from .permissions import ASSISTANT, allowed
from .sanitise import sanitise
from .schema import COLLECTIONS, EMBEDDED, Refused, Schema, random_id


def _find(entries, document_id):
    return next((entry for entry in entries if entry["_id"] == document_id), None)


@dataclass
class Place:
    """A list of documents. In an unlinked token's delta it overlays the base actor's list."""

    entries: list
    inherited: tuple = ()
    actor: dict | None = None

    def get(self, document_id: str) -> dict | None:
        found = _find(self.entries, document_id) or _find(self.inherited, document_id)
        return None if not found or found.get("_tombstone") else found

    def own(self, document_id: str) -> dict:
        """The writable copy: a delta adopts an inherited document on its first edit."""
        if not _find(self.entries, document_id):
            self.entries.append(deepcopy(self.get(document_id)))
        return _find(self.entries, document_id)

    def put(self, document: dict) -> None:
        self.entries[:] = [*(e for e in self.entries if e["_id"] != document["_id"]), document]

    def remove(self, document_id: str) -> None:
        self.entries[:] = [e for e in self.entries if e["_id"] != document_id]
        if _find(self.inherited, document_id):
            self.entries.append({"_id": document_id, "_tombstone": True})


class Database:
    def __init__(self, documents: dict[str, list], generation: int, switches: Switches, stats: dict):
        self.schema = Schema(generation, stats["systemVersion"])
        self.switches = switches
        self._stats = stats
        self.documents = {
            name: [self._stamp(self.schema.clean(kind, entry), None) for entry in documents.get(name, [])]
            for kind, name in COLLECTIONS.items()
        }
        self.packs: dict[str, Pack] = {}

    def actor(self, actor_id: str | None) -> dict | None:
        return _find(self.documents["actors"], actor_id)

    def user(self, user_id: str | None) -> dict | None:
        return _find(self.documents["users"], user_id)

    def modify(self, user: dict, kind: str, action: str, operation: dict) -> list:
        pack = operation.get("pack")
        place = self._in_pack(kind, pack) if pack else self._locate(kind, operation.get("parentUuid"))
        match action:
            case "get":
                return self._get(place, operation)
            case "create":
                return self._create(user, kind, place, operation)
            case "update":
                return self._update(user, kind, place, operation)
            case "delete":
                for document_id in operation["ids"]:
                    self._check(user, action, kind, self._require(kind, place, document_id), place)
                for document_id in operation["ids"]:
                    place.remove(document_id)
                return operation["ids"]
        raise Refused(f"Unknown action {action}")

    def manage_pack(self, user: dict, world_id: str, action: str, data: dict | str) -> dict | str:
        if user["role"] < ASSISTANT:
            raise Refused(f"User {user['name']} lacks permission to {action} a compendium pack")
        if action == "delete":
            return self.packs.pop(f"world.{data}").metadata["id"]
        pack = new_pack(world_id, data)
        if self.packs.setdefault(pack.metadata["id"], pack) is not pack:
            raise Refused(f"The compendium pack {pack.metadata['id']} already exists")
        return pack.at_login()

    def add_actor_pack(self, world_id: str, label: str, actors: list[dict]) -> None:
        pack = new_pack(world_id, {"type": "Actor", "label": label})
        pack.documents = [self._stamp(self.schema.clean("Actor", each), None) for each in actors]
        self.packs[pack.metadata["id"]] = pack

    def _in_pack(self, kind: str, pack_id: str) -> Place:
        if pack_id not in self.packs or self.packs[pack_id].metadata["type"] != kind:
            raise Refused(f"Compendium pack {pack_id} of {kind} does not exist!")
        return Place(self.packs[pack_id].documents)

    def _get(self, place, operation):
        """Reads are not authorised."""
        found = [entry for entry in place.entries if matches(entry, operation.get("query") or {})]
        if operation.get("index"):
            return [index_entry(entry, operation.get("indexFields") or ()) for entry in found]
        return found

    def _locate(self, kind: str, parent_uuid: str | None) -> Place:
        parts = parent_uuid.split(".") if parent_uuid else []
        kinds, ids = [*parts[::2], kind], parts[1::2]
        if kinds[0] not in COLLECTIONS:
            raise Refused(f"The stand-in has no collection of {kinds[0]}")
        place, base = Place(self.documents[COLLECTIONS[kinds[0]]]), None
        for parent_kind, parent_id, child in zip(kinds, ids, kinds[1:], strict=False):
            self._require(parent_kind, place, parent_id)
            parent = place.own(parent_id)
            if parent_kind == "Token" and child == "ActorDelta":
                base = self.actor(parent["actorId"]) or {}
                parent["delta"]["_id"] = parent["_id"]
                place = Place([parent["delta"]], actor=base)
                continue
            field = EMBEDDED.get("Actor" if parent_kind == "ActorDelta" else parent_kind, {}).get(child)
            if not field:
                raise Refused(f"{child} is not embedded in {parent_kind}")
            inherited = tuple(base.get(field, ())) if parent_kind == "ActorDelta" else ()
            place = Place(parent[field], inherited, parent if parent_kind == "Actor" else place.actor)
        return place

    def _create(self, user, kind, place, operation):
        created = []
        for data in operation["data"]:
            data = expand(data) | ({} if operation.get("keepId") else {"_id": random_id()})
            if kind in ("ChatMessage", "Macro"):
                data["author"] = data.get("author") or user["_id"]
            document = self.schema.clean(kind, data, legacy_changes=self.switches.legacy_changes_on_v14)
            self._check(user, "create", kind, document, place)
            if place.get(document["_id"]) and self.switches.repeated_id == "fail":
                raise Refused(f"The _id [{document['_id']}] already exists within the {kind} collection")
            if kind == "Macro":
                document["ownership"][user["_id"]] = 3
            created.append(self._stamp(self._sanitise(kind, document), user))
        for document in created:
            place.put(document)
        return created

    def _update(self, user, kind, place, operation):
        shape = "Actor" if kind == "ActorDelta" else kind
        updates = []
        for changes in map(expand, operation["updates"]):
            if kind == "ActiveEffect":
                migrate.effect(
                    changes, self.schema.generation, legacy_changes=self.switches.legacy_changes_on_v14
                )
            changes = {k: v for k, v in changes.items() if k.lstrip("-=") in self.schema.keys(shape)}
            if kind == "ChatMessage" and not self.switches.author_changeable:
                changes.pop("author", None)
            document = self._require(kind, place, changes.get("_id"))
            self._check(user, "update", kind, document, place, set(changes) - {"_id"})
            if set(changes) & set(EMBEDDED.get(shape, {}).values()):
                raise Refused("The stand-in does not model updating embedded documents through their parent")
            updates.append(self._sanitise(kind, changes))
        for changes in updates:
            document = place.own(changes["_id"])
            if "_stats" in document:
                changes["_stats"] = {"modifiedTime": int(time.time() * 1000), "lastModifiedBy": user["_id"]}
            merge(document, changes)
        return updates

    def _require(self, kind, place, document_id):
        if not (document := place.get(document_id)):
            raise Refused(f'{kind} "{document_id}" does not exist!')
        return document

    def _check(self, user, action, kind, document, place, changed=frozenset()):
        if not allowed(self, user, action, kind, document, place, changed):
            raise Refused(f"User {user['name']} lacks permission to {action} {kind} [{document['_id']}]")

    def _sanitise(self, kind, data):
        if kind == "ChatMessage" and self.switches.chat_sanitised:
            data |= {key: sanitise(data[key] or "") for key in ("content", "flavor") if key in data}
        return data

    def _stamp(self, document, user):
        """foundry-vtt-types common/data/fields, DocumentStatsField."""
        if "_stats" in document:
            now = int(time.time() * 1000)
            document["_stats"] |= self._stats | {
                "createdTime": now,
                "modifiedTime": now,
                "lastModifiedBy": user and user["_id"],
            }
        return document
