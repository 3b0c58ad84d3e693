import { MOST_LISTED, orElse, unusual } from "../../../foundry/bounds.mjs";
import { canReadHitDice, findPool, hitDicePools, slotPools } from "../pools/pools.mjs";
import { featuresOf } from "./features.mjs";

/** @import { Pool, Resources, ResourcesMessage } from "../../../../../schemas/incoming" */
/** @typedef {Pick<ResourcesMessage, "kits" | "actors">} Stock */

const USABLE = new Set(["spell", "feat", "consumable", "equipment", "weapon", "tool"]);

/**
 * What an actor has left, and what it can pay for with that.
 * @param {Dnd5e.Actor} actor
 * @returns {Resources}
 */
export function resourcesOf(actor) {
  if (actor.type !== "character" && actor.type !== "npc") return { pools: {}, features: [] };
  const read = actor.items.filter((item) => USABLE.has(item.type)).map((item) => featuresOf(actor, item));
  const features = read.flatMap((each) => each.features ?? []);
  const drawnOn = features.flatMap(({ costs = [] }) => costs.map(({ pool }) => pool));
  /** @type {Record<string, Pool>} */
  const pools = {};
  const ids = new Set([...slotPools(actor), ...hitDicePools(actor), ...drawnOn]);
  for (const id of [...ids].slice(0, MOST_LISTED)) {
    const pool = findPool(actor, id);
    if (pool) pools[id] = pool.facts;
  }
  const affordable = features.filter(({ costs = [] }) =>
    costs.every(({ pool, amount }) => pools[pool]?.left >= amount),
  );
  return {
    pools,
    features: affordable.slice(0, MOST_LISTED),
    ...unusual({
      hit_dice_unknown: !canReadHitDice(actor),
      others: read.flatMap((each) => each.others ?? []).slice(0, MOST_LISTED),
    }),
  };
}

/** @param {Dnd5e.Actor[]} actors @returns {Stock} */
export function stockOf(actors) {
  /** @type {Stock} */
  const stock = { kits: [], actors: {} };
  /** @type {Map<string, number>} */
  const alike = new Map();
  for (const actor of actors) {
    const kit = orElse(() => resourcesOf(actor), null); // One odd actor must not cost the rest their plans.
    if (!kit) continue;
    const key = JSON.stringify(kit);
    const index = alike.get(key) ?? stock.kits.push(kit) - 1;
    alike.set(key, index);
    stock.actors[actor.uuid] = index;
  }
  return stock;
}
