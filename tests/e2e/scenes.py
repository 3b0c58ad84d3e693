"""Fights that are worth looking at."""

from itertools import cycle, islice
from urllib.parse import quote

from tests.standin import PLAYER_ONE, PLAYER_TWO, World, samples
from tests.standin.server.routes import NODE_MODULES

_GLYPHS = {
    **{"Mira": "hat-wizard", "Tor": "shield-halved", "Kesh": "hand-fist", "Vex": "eye"},
    **{"Brannoch": "hammer", "Ysolde": "moon", "Ghoul": "skull", "Goblin": "frog", "Ogre": "hippo"},
}


def _art(glyph: str, hue: int) -> str:
    """A token's picture, made of a Font Awesome icon."""
    icon = (NODE_MODULES / f"@fortawesome/fontawesome-free/svgs/solid/{glyph}.svg").read_text("utf-8")
    icon = icon.replace("<svg ", '<svg x="9" y="9" width="22" height="22" fill="wheat" ', 1)
    ground = f'<rect width="40" height="40" fill="hsl({hue} 30% 26%)"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">{ground}{icon}</svg>'
    return f"data:image/svg+xml,{quote(svg)}"


def crowded_fight(foes: int = 8, *, alike: bool = True) -> World:
    """Six heroes against foes of three kinds, or each of a kind of its own."""
    world = World()
    samples.add_party(world)
    world.add_token(samples.tor() | {"name": "Brannoch"}, owner=PLAYER_ONE)
    world.add_token(samples.mira() | {"name": "Ysolde"}, owner=PLAYER_TWO)
    unnamed = {"prototypeToken": {"displayName": 0}}  # as dnd5e's own monsters are
    kinds = [world.add_actor(make() | unnamed) for make in (samples.ghoul, samples.goblin, samples.ogre)]
    for number, kind in enumerate(islice(cycle(kinds), foes)):
        name = f"{kind['name']} {number // len(kinds) + 1}"
        world.add_token(kind if alike else kind | {"name": name}, name=name)
    for token in world.scene["tokens"]:
        name = token["name"].split()[0]
        token["texture"] = {"src": _art(_GLYPHS[name], 200 + 47 * list(_GLYPHS).index(name))}
    world.add_region("Rubble", types=["rocks"])
    world.add_combat()
    return world
