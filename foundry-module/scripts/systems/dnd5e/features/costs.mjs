// What one use of an activity takes, apart from a spell's slot.
import { natural } from "../../../foundry/bounds.mjs";
import { evaluate, hasDice } from "../formulas.mjs";
import { findPool, hitDicePools } from "../pools/pools.mjs";

/** @import { Cost } from "../../../../../schemas/incoming" */

const MOST_COSTS = 10;
const LEGENDARY_ACTIONS = "resources.legact.value";

/**
 * @param {Dnd5e.Actor} actor
 * @param {string} wanted `smallest`, `largest` or a die such as `d8`.
 * @param {number} count
 */
function hitDicePool(actor, wanted, count) {
  const pools = hitDicePools(actor)
    .map((id) => ({ id, level: 0, left: 0, ...findPool(actor, id)?.facts }))
    .filter(({ level }) => !/^d\d+$/.test(wanted) || wanted === `d${level}`)
    .sort((a, b) => (wanted === "largest" ? b.level - a.level : a.level - b.level));
  return (pools.find(({ left }) => left >= count) ?? pools[0])?.id;
}

/**
 * A pact slot can only be named as an attribute, and is still the pool that the warlock's spells draw on.
 * @param {string} path
 */
function attributePool(path) {
  const slot = /^spells\.(\w+)\.value$/.exec(path)?.[1];
  return slot ? `slot:${slot}` : `attribute:${path}`;
}

/**
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Activity} activity
 * @returns {Dnd5e.ConsumptionTarget[]}
 */
function targetsOf(actor, { activation, consumption }) {
  const targets = [...consumption.targets];
  // dnd5e charges for some kinds of action without listing it. Before 5.2 that was for legendary ones alone.
  const kind = activation?.type ?? "";
  const drawnOn = CONFIG.DND5E.activityActivationTypes[kind]?.consume?.property;
  if (kind !== "legendary" && drawnOn !== "resources.legact") return targets;
  const none = actor.type !== "npc" || actor.system.resources?.legact?.max === 0;
  if (none || targets.some(({ target }) => target === LEGENDARY_ACTIONS)) return targets;
  return [
    ...targets,
    { type: "attribute", target: LEGENDARY_ACTIONS, value: String(activation?.value ?? 1) },
  ];
}

/**
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 * @param {Dnd5e.Activity} activity
 */
export function costsOf(actor, item, activity) {
  /** @type {Record<string, ((target: string, count: number) => string | undefined) | undefined>} */
  const pools = {
    activityUses: () => `activity:${item.id}.${activity.id}`,
    itemUses: (target) => `uses:${target || item.id}`,
    material: (target) => `quantity:${target}`,
    attribute: attributePool,
    spellSlots: (target) => `slot:spell${target}`,
    hitDice: (target, count) => hitDicePool(actor, target, count),
  };
  /** @type {Map<string, number>} */
  const amounts = new Map();
  let byHand = false;
  for (const { type, target, value } of targetsOf(actor, activity)) {
    // A formula that only comes to 0 may refer to something that this sheet lacks, so it is not skipped.
    if (Number(value) === 0) continue;
    const count = value === undefined || hasDice(value) ? NaN : evaluate(value, activity);
    const pool = pools[type]?.(target ?? "", count);
    if (pool && count > 0 && Number.isInteger(count) && amounts.size < MOST_COSTS && findPool(actor, pool)) {
      amounts.set(pool, natural((amounts.get(pool) ?? 0) + count));
    } else byHand = true;
  }
  return {
    costs: Array.from(amounts, ([pool, amount]) => /** @type {Cost} */ ({ pool, amount })),
    by_hand: byHand,
  };
}
