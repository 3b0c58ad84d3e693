"""Bring older stored shapes up to date, as loading a world does."""

_CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"]


def effect(data: dict, generation: int, *, legacy_changes: bool) -> None:
    """v14 keeps changes under `system`, with a string type (dnd5e module/documents/active-effect.mjs)."""
    if generation < 14:
        if "system" in data:
            data["system"] = {k: v for k, v in data["system"].items() if k != "changes"}
        return
    changes = data.pop("changes", None)
    if changes is not None and legacy_changes and not data.get("system", {}).get("changes"):
        moved = [
            {
                "key": c["key"],
                "type": c.get("type") or _CHANGE_TYPES[c.get("mode", 2)],
                "value": c["value"],
                "priority": c.get("priority"),
            }
            for c in changes
        ]
        data["system"] = data.get("system", {}) | {"changes": moved}


def actor(document: dict) -> None:
    """dnd5e module/data/actor/npc.mjs and module/data/shared/movement-field.mjs."""
    system = document["system"]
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
