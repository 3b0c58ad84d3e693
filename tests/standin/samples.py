"""Sample actors in dnd5e 5.3's source shape (dnd5e module/data/actor and module/data/item)."""

import hashlib
import re

from .world import PLAYER_ONE, PLAYER_TWO, World

_SPEEDS = ("walk", "burrow", "climb", "fly", "swim")


def sample_id(name: str) -> str:
    """The id of the sample item or activity with this name."""
    return (re.sub(r"[^A-Za-z0-9]", "", name)[:10] + hashlib.sha256(name.encode()).hexdigest())[:16]


def effect(name: str, changes: dict[str, tuple[int, str]] | None = None, **fields) -> dict:
    """`changes` maps a key to `(mode, value)`. A v14 server moves them to its own shape."""
    listed = [
        {"key": k, "mode": mode, "value": v, "priority": None} for k, (mode, v) in (changes or {}).items()
    ]
    return {"name": name, "changes": listed} | fields


def slow() -> dict:
    return effect("Slow", {f"system.attributes.movement.{key}": (1, "0.5") for key in _SPEEDS})


def _uses(maximum="") -> dict:
    return {"max": str(maximum), "spent": 0, "recovery": []}


def _activity(name, kind="utility", *, spends=None, target="", uses="", **fields) -> dict:
    targets = [{"type": spends, "target": target, "value": "1", "scaling": {}}] if spends else []
    consumption = {"targets": targets, "spellSlot": True, "scaling": {"allowed": False}}
    activity = {
        "_id": sample_id(name),
        "type": kind,
        "name": "",
        "activation": {"type": "action"},
        "consumption": consumption,
        "uses": _uses(uses),
    }
    return {activity["_id"]: activity | fields}


def _item(name, kind, *, effects=(), **system) -> dict:
    return {"_id": sample_id(name), "name": name, "type": kind, "system": system, "effects": list(effects)}


def spell(name, level, method="spell", *, prepared=1, uses="") -> dict:
    activities = _activity(f"Cast {name}", spends="itemUses" if uses else None)
    return _item(
        name, "spell", level=level, method=method, prepared=prepared, uses=_uses(uses), activities=activities
    )


def feature(name, *, uses="", pool=None, subtype="", effects=(), activation=None) -> dict:
    activities = (
        _activity(f"Use {name}", spends="itemUses", target=sample_id(pool) if pool else "")
        if uses or pool
        else {}
    )
    if activation:
        activities = _activity(f"Use {name}", activation=activation)
    return _item(
        name,
        "feat",
        effects=effects,
        type={"value": "class", "subtype": subtype},
        uses=_uses(uses),
        activities=activities,
    )


def _weapon(name) -> dict:
    return _item(
        name,
        "weapon",
        equipped=True,
        quantity=1,
        type={"value": "simpleM"},
        uses=_uses(),
        activities=_activity(f"Attack with {name}", "attack"),
    )


def _wand(name, cast, level, charges) -> list[dict]:
    """A `cast` activity, and the copy of its spell that dnd5e caches on the actor."""
    uuid = f"Compendium.dnd5e.spells24.Item.{sample_id(cast)}"
    activities = _activity(
        f"Use {name}", "cast", spends="itemUses", spell={"uuid": uuid, "level": level, "spellbook": True}
    )
    wand = _item(
        name,
        "equipment",
        equipped=True,
        quantity=1,
        type={"value": "wand"},
        properties=["mgc"],
        uses=_uses(charges),
        activities=activities,
    )
    cached = spell(cast, level, prepared=0) | {
        "flags": {"dnd5e": {"cachedFor": f".Item.{wand['_id']}.Activity.{next(iter(activities))}"}},
        "_stats": {"compendiumSource": uuid},
    }
    return [wand, cached]


def _scroll(spell, level) -> dict:
    activities = _activity(f"Read {spell}", spends="itemUses")
    scroll = _item(
        f"Spell Scroll: {spell}",
        "consumable",
        quantity=1,
        type={"value": "scroll"},
        uses=_uses(1) | {"autoDestroy": True},
        activities=activities,
    )
    return scroll | {"flags": {"dnd5e": {"spellLevel": {"value": level, "base": level}}}}


def character_class(name, die, progression="none", scales=None) -> dict:
    advancement = [
        {
            "_id": sample_id("Hit Points"),
            "type": "HitPoints",
            "value": {"1": "max"} | dict.fromkeys("2345", "avg"),
        }
    ]
    for title, scale in (scales or {}).items():
        configuration = {
            "identifier": "",
            "type": "number",
            "scale": {str(k): {"value": v} for k, v in scale.items()},
        }
        advancement.append(
            {"_id": sample_id(title), "type": "ScaleValue", "title": title, "configuration": configuration}
        )
    return _item(
        name,
        "class",
        identifier=name.lower(),
        levels=5,
        hd={"denomination": die, "spent": 0},
        spellcasting={"progression": progression},
        advancement={a["_id"]: a for a in advancement},
    )


def _abilities(scores) -> dict:
    return {
        key: {"value": v} for key, v in zip(("str", "dex", "con", "int", "wis", "cha"), scores, strict=True)
    }


def _character(name, *, race, walk, hp, scores, skills, items, slots=None, size="med") -> dict:
    """Like a real one, it stores neither a speed nor a maximum HP."""
    system = {
        "abilities": _abilities(scores),
        "attributes": {"hp": {"value": hp, "max": None, "temp": None}, "movement": {"units": None}},
        "details": {"race": sample_id(race)},
        "skills": {key: {"value": 1} for key in skills},
        "spells": {key: {"value": left} for key, left in (slots or {}).items()},
        "traits": {"size": size},
    }
    items = [_item(race, "race", movement={"walk": str(walk), "units": "ft"}), *items]
    return {
        "name": name,
        "type": "character",
        "system": system,
        "items": items,
        "prototypeToken": {"displayName": 30},
    }


def mira() -> dict:
    items = [
        character_class("Wizard", "d6", "full"),
        spell("Ray of Frost", 0),
        spell("Minor Illusion", 0),
        spell("Fog Cloud", 1),
        spell("Grease", 1, prepared=0),
        spell("Misty Step", 2),
        spell("Slow", 3),
        _scroll("Darkness", 2),
        *_wand("Wand of Web", "Web", 2, 7),
    ]
    return _character(
        "Mira",
        race="Gnome",
        walk=25,
        size="sm",
        hp=32,
        scores=(8, 14, 14, 18, 12, 10),
        skills=("arc", "inv"),
        items=items,
        slots={"spell1": 4, "spell2": 3, "spell3": 2},
    )


def tor() -> dict:
    items = [
        character_class("Fighter", "d10"),
        _weapon("Longsword"),
        feature("Second Wind", uses=1),
        feature("Superiority Dice", uses=4),
        feature("Trip Attack", pool="Superiority Dice", subtype="maneuver"),
    ]
    return _character(
        "Tor",
        race="Human",
        walk=30,
        hp=49,
        scores=(18, 12, 16, 10, 12, 8),
        skills=("ath", "itm"),
        items=items,
    )


def kesh() -> dict:
    """A monk: 30 ft, and 10 more from an effect that reads a scale value."""
    faster = effect(
        "Unarmored Movement", {"system.attributes.movement.walk": (2, "@scale.monk.unarmored-movement")}
    )
    items = [
        character_class("Monk", "d8", scales={"Unarmored Movement": {2: 10, 6: 15}}),
        feature("Ki", uses="@classes.monk.levels"),
        feature("Step of the Wind", pool="Ki"),
        feature("Unarmored Movement", effects=[faster]),
    ]
    return _character(
        "Kesh", race="Elf", walk=30, hp=38, scores=(10, 18, 14, 10, 16, 8), skills=("acr", "ste"), items=items
    )


def vex() -> dict:
    """A warlock with two third-level pact slots and an innate spell."""
    items = [
        character_class("Warlock", "d8", "pact"),
        spell("Eldritch Blast", 0, "pact"),
        spell("Hex", 1, "pact"),
        spell("Fear", 3, "pact"),
        spell("Darkness", 2, "innate", uses=1),
    ]
    return _character(
        "Vex",
        race="Tiefling",
        walk=30,
        hp=38,
        scores=(8, 14, 14, 12, 10, 18),
        skills=("dec", "per"),
        items=items,
        slots={"pact": 2},
    )


def npc(
    name, *, cr, hp, dice="", size="med", scores=(10,) * 6, immune=(), legendary=0, items=(), **speeds
) -> dict:
    system = {
        "abilities": _abilities(scores),
        "attributes": {
            "hp": {"value": hp, "max": hp, "temp": None, "formula": dice},
            "hd": {"spent": 0},
            "movement": {"units": "ft"} | speeds,
        },
        "details": {"cr": cr},
        "resources": {key: {"max": legendary, "spent": 0} for key in ("legact", "legres")},
        "traits": {"size": size, "ci": {"value": list(immune)}},
    }
    return {
        "name": name,
        "type": "npc",
        "system": system,
        "items": list(items),
        "prototypeToken": {"displayName": 30, "disposition": -1},
    }


def ghoul() -> dict:
    return npc(
        "Ghoul",
        cr=1,
        hp=22,
        dice="5d8",
        scores=(13, 15, 10, 7, 10, 6),
        immune=("charmed", "exhaustion", "poisoned"),
        items=[_weapon("Claws")],
        walk=30,
    )


def goblin() -> dict:
    return npc("Goblin", cr=0.25, hp=7, dice="2d6", size="sm", items=[_weapon("Scimitar")], walk=30)


def ogre() -> dict:
    return npc("Ogre", cr=2, hp=59, dice="7d10 + 21", size="lg", items=[_weapon("Greatclub")], walk=40)


def dragon() -> dict:
    return npc(
        "Dragon",
        cr=17,
        hp=256,
        dice="19d12 + 133",
        size="huge",
        legendary=3,
        items=[_weapon("Bite")],
        walk=40,
        climb=40,
        fly=80,
    )


def shark() -> dict:
    return npc("Shark", cr=0.5, hp=22, dice="4d8 + 4", swim=40)


def summon() -> dict:
    flags = {"dnd5e": {"summon": {"origin": f"Item.{sample_id('Mage Hand')}", "level": 0, "mod": 4}}}
    return npc("Mage Hand", cr=None, hp=0, size="tiny", fly=30, hover=True) | {
        "flags": flags,
        "prototypeToken": {"disposition": 1},
    }


def vehicle() -> dict:
    system = {"attributes": {"hp": {"value": 50, "max": 50}}, "traits": {"size": "lg"}}
    return {"name": "Wagon", "type": "vehicle", "system": system}


def group() -> dict:
    return {"name": "The Company", "type": "group", "system": {"members": []}}


def add_party(world: World) -> list[dict]:
    """Mira and Tor for Player One, Kesh and Vex for Player Two."""
    owners = {mira: PLAYER_ONE, tor: PLAYER_ONE, kesh: PLAYER_TWO, vex: PLAYER_TWO}
    return [world.add_token(make(), owner=owner) for make, owner in owners.items()]


def sample_fight(*, combat: bool = True) -> World:
    """The party against four unlinked ghouls, on Mira's turn. Nobody stands in the Rubble yet."""
    world = World()
    party = add_party(world)
    base = world.add_actor(ghoul())
    ghouls = [world.add_token(base, name=f"Ghoul {number}") for number in range(1, 5)]
    for make in (goblin, ogre, dragon, shark, summon, vehicle, group):
        world.add_actor(make())
    world.add_region("Rubble", types=["rocks"])
    if combat:
        world.add_combat([token for pair in zip(party, ghouls, strict=True) for token in pair])
    return world
