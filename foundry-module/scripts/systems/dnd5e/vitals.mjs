// What an actor can lose to damage and exhaustion, as pools that are spent and refunded like any other.
import { natural } from "../../foundry/bounds.mjs";
import { findPool } from "./pools/pools.mjs";

/** @import { Vitals } from "../../../../schemas/incoming" */

/**
 * dnd5e applies resistances, immunities and vulnerabilities. Another module's hook may refuse the damage.
 * @param {Dnd5e.Actor} actor
 * @param {number} value
 * @param {string} type
 */
function damageTo(actor, value, type) {
  if (!type) return value;
  const parts = actor.calculateDamage([{ value, type }]) || [];
  return natural(parts.reduce((sum, part) => sum + part.value, 0));
}

/**
 * @param {Dnd5e.Actor} actor
 * @param {number} damage
 * @param {string} type
 * @returns {Vitals | null} Null if a pool cannot be read.
 */
export function vitalsOf(actor, damage, type) {
  const ids = ["attribute:attributes.hp.temp", "attribute:attributes.hp.value", "stamina:exhaustion"];
  const pools = ids.map((id) => findPool(actor, id));
  if (!pools[1] || !pools[2]) return null;
  const [temporary_hp, hp, stamina] = pools.map((pool, index) =>
    pool?.facts.left ? { pool: ids[index], amount: pool.facts.left } : null,
  );
  const tireless = actor.system.traits.ci.value.has("exhaustion");
  return { damage: damageTo(actor, damage, type), temporary_hp, hp, stamina, tireless };
}
