// Ending a whole combat, and bringing it back.
import { combatantSource, finishCombat, restoreTurnBound } from "../../systems/dnd5e/index.mjs";
import { appliedIf, GONE } from "./outcomes.mjs";
import { isOrphan } from "./tracker.mjs";

/** @import { EndCombat, ReadCombat, RestoreCombat } from "../../../../schemas/outgoing" */

/** @param {ReadCombat} command @returns {Fof.Outcome} */
export function readCombat({ combat: id }) {
  const combat = game.combats.get(id);
  if (!combat) return GONE;
  const source = { ...combat.toObject(), combatants: combat.combatants.map(combatantSource) };
  return { status: "applied", combatants: [source] };
}

/** @param {EndCombat} command @returns {Promise<Fof.Outcome>} */
export async function endCombat({ combat: id }) {
  const combat = game.combats.get(id);
  if (!combat) return { status: "already" };
  await finishCombat(combat);
  return appliedIf(!game.combats.has(id));
}

/**
 * The turn is an index, so it is lowered by one for each earlier combatant that cannot come back.
 * @param {number | null} turn
 * @param {Dnd5e.Source[]} combatants
 */
function turnWithoutOrphans(turn, combatants) {
  const order = combatants.toSorted(
    (a, b) => (b.initiative ?? -Number.MAX_VALUE) - (a.initiative ?? -Number.MAX_VALUE),
  );
  const back = order.map((each) => !isOrphan(each));
  if (turn === null || !back.includes(true)) return null;
  return back.slice(0, Math.min(turn, back.lastIndexOf(true))).filter(Boolean).length;
}

/** @param {RestoreCombat} command @returns {Promise<Fof.Outcome>} */
export async function restoreCombat(command) {
  const source = /** @type {Dnd5e.Source} */ (command.source);
  /** @type {Dnd5e.Source[]} */
  const combatants = source.combatants;
  const missing = combatants.filter(isOrphan).map(({ _id }) => _id);
  if (game.combats.has(source._id)) return { status: "already", missing };
  const scene = game.scenes.has(source.scene) ? source.scene : null;
  const data = {
    ...source,
    scene,
    // If another combat has begun on that scene since, it stays the active one.
    active:
      source.active && !game.combats.some((other) => other.active && (other.scene?.id ?? null) === scene),
    turn: turnWithoutOrphans(source.turn, combatants),
    combatants: await restoreTurnBound(combatants.filter((each) => !isOrphan(each))),
  };
  await CONFIG.Combat.documentClass.create(data, { keepId: true, keepEmbeddedIds: true });
  return appliedIf(game.combats.has(source._id), { missing });
}
