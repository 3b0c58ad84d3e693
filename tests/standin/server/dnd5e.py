"""Gives stored actors and items the shape of the dnd5e in use, whichever version wrote them."""

Version = tuple[int, ...]

_SPEEDS = ("walk", "burrow", "climb", "fly", "swim")


def actor(document: dict, version: Version) -> None:
    """dnd5e module/data/actor/npc.mjs."""
    system = document["system"]
    document["prototypeToken"].setdefault("name", document["name"])
    for key in ("legact", "legres"):
        pool = system.get("resources", {}).get(key)
        if pool and version < (5, 1):
            pool.setdefault("value", (pool.get("max") or 0) - (pool.pop("spent", 0) or 0))
        elif pool and "value" in pool:
            left = pool.pop("value") or 0
            pool.setdefault("spent", max((pool.get("max") or 0) - left, 0))
    _movement(system.get("attributes", {}).get("movement"), version)
    if version >= (6,):
        _bonuses(system)


def item(document: dict, version: Version) -> None:
    """dnd5e module/data/item/{class,spell}.mjs."""
    system = document["system"]
    if "hitDice" in system:
        system.setdefault(
            "hd", {"denomination": system.pop("hitDice"), "spent": system.pop("hitDiceUsed", 0)}
        )
    if isinstance(system.get("advancement"), list):
        system["advancement"] = {entry["_id"]: entry for entry in system["advancement"]}
    if document["type"] == "spell":
        (_as_preparation if version < (5, 1) else _as_method)(system)
    _movement(system.get("movement"), version)


def _as_method(spell: dict) -> None:
    if (old := spell.pop("preparation", None)) is not None:
        mode = old.get("mode") or ""
        spell.setdefault("method", "spell" if mode in ("prepared", "always") else mode)
        spell.setdefault("prepared", 2 if mode == "always" else int(bool(old.get("prepared"))))


def _as_preparation(spell: dict) -> None:
    method, prepared = spell.pop("method", "spell"), spell.pop("prepared", 0)
    mode = method if method != "spell" else "always" if prepared == 2 else "prepared"
    spell.setdefault("preparation", {"mode": mode, "prepared": bool(prepared)})


def _movement(movement: dict | None, version: Version) -> None:
    """dnd5e module/data/shared/movement-field.mjs: numbers, then formulas from 5.2, in `speeds` from 6."""
    for key in _SPEEDS:
        if not movement or key not in movement:
            continue
        if version < (5, 2):
            movement[key] = float(movement[key]) if str(movement[key]).isdigit() else movement[key]
        elif isinstance(movement[key], int | float):
            movement[key] = str(movement[key])
        if version >= (6,):
            movement.setdefault("speeds", {}).setdefault(key, movement.pop(key))


def _bonuses(system: dict) -> None:
    """dnd5e 6 module/data/actor/templates/common.mjs."""
    for kind, formula in system.get("bonuses", {}).pop("abilities", {}).items():
        system.setdefault("rolls", {}).setdefault("ability", {}).setdefault(kind, {"bonus": formula})
    for ability in system.get("abilities", {}).values():
        for kind, formula in ability.pop("bonuses", {}).items():
            ability.setdefault(kind, {}).setdefault("roll", {}).setdefault("bonus", formula)
    for skill in system.get("skills", {}).values():
        if formula := skill.get("bonuses", {}).pop("check", None):
            skill.setdefault("roll", {}).setdefault("bonus", formula)
