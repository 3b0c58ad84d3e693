"""Bring older stored shapes up to date, as loading a world does."""

import json

_CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"]
_START = {"startTime": "time", "startRound": "round", "startTurn": "turn", "combat": "combat"}


def _change(change: dict) -> dict:
    try:
        value = json.loads(change["value"], parse_constant=str)
    except (TypeError, ValueError):
        value = change["value"]
    kind = change.get("type") or _CHANGE_TYPES[change.get("mode", 2)]
    return {"key": change["key"], "type": kind, "value": value, "priority": change.get("priority")}


def effect(data: dict, generation: int, *, legacy_changes: bool) -> None:
    """foundry-vtt-types (v14) common/documents/active-effect, migrateData."""
    if generation < 14:
        if "system" in data:
            data["system"] = {k: v for k, v in data["system"].items() if k != "changes"}
        return
    changes = data.pop("changes", None)
    if changes is not None and legacy_changes and not data.get("system", {}).get("changes"):
        data["system"] = data.get("system", {}) | {"changes": [_change(change) for change in changes]}
    if "duration" in data:
        duration = data["duration"] = dict(data["duration"] or {})
        start = {new: duration.pop(old, None) for old, new in _START.items()}
        if any(value is not None for value in start.values()):
            data["start"] = start
        for units in ("turns", "rounds", "seconds"):
            if (value := duration.pop(units, None)) is not None:
                duration |= {"value": value, "units": units, "expiry": "turnStart"}


def actor(document: dict) -> None:
    """dnd5e module/data/actor/npc.mjs and module/data/shared/movement-field.mjs."""
    system = document["system"]
    document["prototypeToken"].setdefault("name", document["name"])
    for key in ("legact", "legres"):
        pool = system.get("resources", {}).get(key)
        if pool and "value" in pool:
            left = pool.pop("value") or 0
            pool.setdefault("spent", max((pool.get("max") or 0) - left, 0))
    speeds_as_formulas(system.get("attributes", {}).get("movement"))


def item(document: dict) -> None:
    """dnd5e module/data/item/{class,spell}.mjs."""
    system = document["system"]
    if "hitDice" in system:
        system.setdefault(
            "hd", {"denomination": system.pop("hitDice"), "spent": system.pop("hitDiceUsed", 0)}
        )
    if isinstance(system.get("advancement"), list):
        system["advancement"] = {entry["_id"]: entry for entry in system["advancement"]}
    if document["type"] == "spell" and "preparation" in system:
        old = system.pop("preparation")
        mode = old.get("mode") or ""
        system.setdefault("method", "spell" if mode in ("prepared", "always") else mode)
        system.setdefault("prepared", 2 if mode == "always" else int(bool(old.get("prepared"))))
    speeds_as_formulas(system.get("movement"))


def speeds_as_formulas(movement: dict | None) -> None:
    for key in ("walk", "burrow", "climb", "fly", "swim"):
        if movement and isinstance(movement.get(key), int | float):
            movement[key] = str(movement[key])
