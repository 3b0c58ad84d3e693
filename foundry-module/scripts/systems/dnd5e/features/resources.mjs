import { MOST_LISTED, unusual } from "../../../foundry/bounds.mjs";
import { canReadHitDice, findPool, hitDicePools, slotPools } from "../pools.mjs";
import { featuresOf } from "./features.mjs";

/** @import { Pool, Resources } from "../../../../../schemas/incoming" */

const USABLE = new Set(["spell", "feat", "consumable", "equipment", "weapon", "tool"]);

/**
 * What an actor has left, and what it can pay for with that.
 * @param {Dnd5e.Actor} actor
 * @returns {Resources}
 */
export function resourcesOf(actor) {
  if (actor.type !== "character" && actor.type !== "npc") return { pools: {}, features: [] };
  const features = actor.items
    .filter((item) => USABLE.has(item.type))
    .flatMap((item) => featuresOf(actor, item));
  const drawnOn = features.flatMap(({ costs = [] }) => costs.map(({ pool }) => pool));
  /** @type {Record<string, Pool>} */
  const pools = {};
  for (const id of [...new Set([...slotPools(actor), ...hitDicePools(actor), ...drawnOn])].slice(
    0,
    MOST_LISTED,
  )) {
    const pool = findPool(actor, id);
    if (pool) pools[id] = pool.facts;
  }
  const affordable = features.filter(({ costs = [] }) =>
    costs.every(({ pool, amount }) => pools[pool]?.left >= amount),
  );
  return {
    pools,
    features: affordable.slice(0, MOST_LISTED),
    ...unusual({ hit_dice_unknown: !canReadHitDice(actor) }),
  };
}
