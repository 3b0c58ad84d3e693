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
