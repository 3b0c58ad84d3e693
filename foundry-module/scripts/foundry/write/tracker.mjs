import { natural } from "../bounds.mjs";
import { appliedIf, GONE } from "./outcomes.mjs";

/**
 * @import { EndCombat, EndTurn, Position, SetTurn } from "../../../../schemas/outgoing"
 * @import { ReadCombatants, RemoveCombatants, RestoreCombatants } from "../../../../schemas/outgoing"
 */

/** @param {Combat.Implementation} combat */
const where = (combat) => ({
  position: { round: natural(combat.round), combatant: (combat.round && combat.combatant?.id) || null },
});

/** @param {Combat.Implementation} combat @param {Position} wanted */
function isAt(combat, wanted) {
  const { round, combatant } = where(combat).position;
  return round === wanted.round && combatant === (wanted.combatant ?? null);
}

/** @param {EndTurn} command @returns {Promise<Fof.Outcome>} */
export async function endTurn({ combat: id, expected }) {
  const combat = game.combats.get(id);
  if (!combat) return GONE;
  if (!isAt(combat, expected)) return { status: "already", ...where(combat) };
  await combat.nextTurn();
  return appliedIf(!isAt(combat, expected), where(combat));
}

/** @param {SetTurn} command @returns {Promise<Fof.Outcome>} */
export async function setTurn({ combat: id, expected, to }) {
  const combat = game.combats.get(id);
  if (!combat) return GONE;
  if (isAt(combat, to)) return { status: "already", ...where(combat) };
  if (!isAt(combat, expected)) return { status: "stale", ...where(combat) };
  const turn = to.combatant ? combat.turns.findIndex((combatant) => combatant.id === to.combatant) : null;
  if (turn === -1) return { ...GONE, ...where(combat) };
  const worldTime = { delta: combat.getTimeDelta(combat.round, combat.turn, to.round, turn) };
  // This turn has begun once already, so what happens at its start must not happen again.
  await combat.update({ round: to.round, turn }, /** @type {object} */ ({ worldTime, turnEvents: false }));
  return appliedIf(isAt(combat, to), where(combat));
}

/** @param {ReadCombatants} command @returns {Fof.Outcome} */
export function readCombatants({ combat: id, ids }) {
  const combat = game.combats.get(id);
  if (!combat) return GONE;
  const combatants = ids
    .flatMap((one) => combat.combatants.get(one) ?? [])
    .map((one) => ({ ...one.toObject() }));
  return { status: "applied", combatants, ...where(combat) };
}

/** @param {RemoveCombatants} command @returns {Promise<Fof.Outcome>} */
export async function removeCombatants({ combat: id, ids }) {
  const combat = game.combats.get(id);
  if (!combat) return GONE;
  const present = () => [...new Set(ids)].filter((one) => combat.combatants.has(one));
  if (!present().length) return { status: "already", ...where(combat) };
  await combat.deleteEmbeddedDocuments("Combatant", present());
  return appliedIf(!present().length, where(combat));
}

/** @param {Dnd5e.Source} source A combatant's. */
function isOrphan({ tokenId, sceneId, actorId }) {
  return tokenId
    ? !game.scenes.get(sceneId)?.tokens.has(tokenId)
    : Boolean(actorId) && !game.actors.has(actorId);
}

/** @param {RestoreCombatants} command @returns {Promise<Fof.Outcome>} */
export async function restoreCombatants({ combat: id, combatants }) {
  const combat = game.combats.get(id);
  if (!combat) return GONE;
  const sources = /** @type {Dnd5e.Source[]} */ (combatants);
  const ids = new Set(sources.map(({ _id }) => _id));
  /** @param {Dnd5e.Source} source */
  const rejoined = ({ tokenId, sceneId }) =>
    tokenId &&
    combat.combatants.some((one) => !ids.has(one.id) && one.tokenId === tokenId && one.sceneId === sceneId);
  const absent = sources.filter((source) => !combat.combatants.has(source._id) && !rejoined(source));
  const missing = absent.filter(isOrphan).map(({ _id }) => _id);
  const wanted = absent.filter((source) => !isOrphan(source));
  if (!wanted.length) return { status: "already", missing, ...where(combat) };
  await combat.createEmbeddedDocuments(
    "Combatant",
    wanted.map((source) => ({ ...source })),
    { keepId: true },
  );
  return appliedIf(
    wanted.every(({ _id }) => combat.combatants.has(_id)),
    { missing, ...where(combat) },
  );
}

/**
 * `Combat#endCombat` would ask the GM a second time.
 * @param {EndCombat} command
 * @returns {Promise<Fof.Outcome>}
 */
export async function endCombat({ combat: id }) {
  const combat = game.combats.get(id);
  if (!combat) return { status: "already" };
  await combat.delete();
  return appliedIf(!game.combats.has(id));
}
