"""What happens to tokens and combatants in mid-fight. Each function takes a GM's `Tab`."""

# A token cannot change scene. It is made anew there, its combatants follow, and the old one is deleted
# (foundryvtt issue 10829).
_TELEPORT = """async name => {
  const old = standin.token(name);
  const scene = game.scenes.getName("Elsewhere") ?? (await Scene.create({name: "Elsewhere"}));
  const [token] = await scene.createEmbeddedDocuments("Token", [old.toObject()]);
  for (const combat of game.combats) {
    const place = {sceneId: scene.id, tokenId: token.id};
    const moved = combat.getCombatantsByToken(old).map(({id}) => ({_id: id, ...place}));
    await combat.updateEmbeddedDocuments("Combatant", moved);
  }
  await old.delete();
  return token.uuid;
}"""
_SECOND_TURN = """async ([name, fields]) => {
  const [first] = game.combat.getCombatantsByToken(standin.token(name));
  const [second] = await game.combat.createEmbeddedDocuments("Combatant", [{...first.toObject(), ...fields}]);
  return second.id;
}"""


def teleport(gm, token: str) -> str:
    """Moves a token to another scene, and gives its new UUID."""
    return gm.evaluate(_TELEPORT, token)


def add_turn(gm, token: str, **fields) -> str:
    """Gives a token another turn, last in the round, and returns the combatant's id."""
    return gm.evaluate(_SECOND_TURN, [token, {"_id": None, "initiative": -1} | fields])


def go_to_turn(gm, turn: int) -> None:
    """A negative turn counts from the end of the round."""
    turn %= gm.evaluate("game.combat.turns.length")
    gm.evaluate("async turn => { await game.combat.update({turn}) }", turn)


def position(seat) -> list:
    """The round, and whose turn it is."""
    seat.sync()
    return seat.evaluate("[game.combat.round, game.combat.combatant?.name]")
