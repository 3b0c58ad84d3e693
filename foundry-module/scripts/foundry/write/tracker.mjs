import { combatantSource, restoreTurnBound } from "../../systems/dnd5e/index.mjs";
import { positionIn } from "../combats.mjs";
import { withHooks } from "../hooks.mjs";
import { keyOf } from "../snapshot.mjs";
import { appliedIf, GONE } from "./outcomes.mjs";

/**
 * @import { EndTurn, Position, SetTurn } from "../../../../schemas/outgoing"
 * @import { ReadCombatants, RemoveCombatants, RestoreCombatants } from "../../../../schemas/outgoing"
 */

/**
 * Each of these commands needs its combat, and answers with where that stands afterwards.
 * @template {{combat: string}} C
 * @param {(combat: Combat.Implementation, command: C) => Fof.Outcome | Promise<Fof.Outcome>} work
 */
const inCombat = (work) => async (/** @type {C} */ command) => {
  const combat = game.combats.get(command.combat);
  return combat ? { ...(await work(combat, command)), position: positionIn(combat) } : GONE;
};

/** @param {Combat.Implementation} combat @param {Position} wanted */
function isAt(combat, wanted) {
  const { round, combatant } = positionIn(combat);
  return round === wanted.round && combatant === (wanted.combatant ?? null);
}

/**
 * Foundry writes the next turn as a round and an index, which is harmless when repeated. But it counts on from
 * wherever the tracker is by then, and another module can make it wait. So the write is stopped if the tracker has moved.
 * @param {Combat.Implementation} combat
 * @param {"nextTurn" | "nextRound"} step
 * @returns {Promise<boolean>} Whether the tracker had already moved.
 */
async function advanceOnce(combat, step) {
  const from = positionIn(combat);
  /** @type {boolean | undefined} */
  let moved;
  /** @type {Hooks.Function<"preUpdateCombat">} */
  const preUpdateCombat = (updated, changes) => {
    if (moved !== undefined || updated.id !== combat.id || !("turn" in changes)) return true;
    moved = !isAt(combat, from);
    return !moved;
  };
  await withHooks({ preUpdateCombat }, () => combat[step]());
  return Boolean(moved);
}

export const endTurn = inCombat(async (combat, /** @type {EndTurn} */ { expected }) => {
  if (!isAt(combat, expected) || (await advanceOnce(combat, "nextTurn"))) return { status: "already" };
  return appliedIf(!isAt(combat, expected));
});

export const setTurn = inCombat(async (combat, /** @type {SetTurn} */ { expected, to }) => {
  if (isAt(combat, to)) return { status: "already" };
  if (!isAt(combat, expected)) return { status: "stale" };
  const turn = to.combatant ? combat.turns.findIndex((combatant) => combatant.id === to.combatant) : null;
  if (turn === -1) return GONE;
  const worldTime = { delta: combat.getTimeDelta(combat.round, combat.turn, to.round, turn) };
  // This turn has begun once already, so what happens at its start must not happen again.
  await combat.update({ round: to.round, turn }, /** @type {object} */ ({ worldTime, turnEvents: false }));
  return appliedIf(isAt(combat, to));
});

export const readCombatants = inCombat((combat, /** @type {ReadCombatants} */ { ids }) => {
  // A creature leaves with all of its turns.
  const leaving = new Set(ids.flatMap((one) => combat.combatants.get(one) ?? []).map(keyOf));
  const combatants = combat.turns.filter((one) => leaving.has(keyOf(one))).map(combatantSource);
  return { status: "applied", combatants };
});

/**
 * Whether the running turn and all after it are leaving, while an earlier one stays.
 * @param {Combat.Implementation} combat
 * @param {string[]} ids
 */
function emptiesRound(combat, ids) {
  if (!combat.round || !combat.combatant) return false;
  const lastToStay = combat.turns.findLastIndex(({ id }) => !ids.includes(String(id)));
  return lastToStay >= 0 && lastToStay < combat.turns.indexOf(combat.combatant);
}

export const removeCombatants = inCombat(async (combat, /** @type {RemoveCombatants} */ { ids }) => {
  const present = () => [...new Set(ids)].filter((one) => combat.combatants.has(one));
  if (!present().length) return { status: "already" };
  // Left to itself, Foundry may hand the turn back to someone who has had theirs (foundryvtt issue 12009).
  if (emptiesRound(combat, ids)) await advanceOnce(combat, "nextRound");
  await combat.deleteEmbeddedDocuments("Combatant", present());
  return appliedIf(!present().length);
});

/** @param {Dnd5e.Source} source A combatant's. */
export function isOrphan({ tokenId, sceneId, actorId }) {
  return tokenId
    ? !game.scenes.get(sceneId)?.tokens.has(tokenId)
    : Boolean(actorId) && !game.actors.has(actorId);
}

export const restoreCombatants = inCombat(async (combat, /** @type {RestoreCombatants} */ { combatants }) => {
  const sources = /** @type {Dnd5e.Source[]} */ (combatants);
  const ids = new Set(sources.map(({ _id }) => _id));
  /** @param {Dnd5e.Source} source */
  const rejoined = ({ tokenId, sceneId }) =>
    tokenId &&
    combat.combatants.some((one) => !ids.has(one.id) && one.tokenId === tokenId && one.sceneId === sceneId);
  const absent = sources.filter((source) => !combat.combatants.has(source._id) && !rejoined(source));
  const missing = absent.filter(isOrphan).map(({ _id }) => _id);
  const wanted = absent.filter((source) => !isOrphan(source));
  if (!wanted.length) return { status: "already", missing };
  await combat.createEmbeddedDocuments("Combatant", await restoreTurnBound(wanted), { keepId: true });
  const areBack = wanted.every(({ _id }) => combat.combatants.has(_id));
  return appliedIf(areBack, { missing });
});
