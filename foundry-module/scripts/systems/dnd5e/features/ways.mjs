// A way is one activity of an item, with its price. Spells and other items are listed from these.
import { natural } from "../../../foundry/bounds.mjs";
import { findPool } from "../pools/pools.mjs";
import { costsOf } from "./costs.mjs";
import { natureOf } from "./nature.mjs";

/** @import { Feature } from "../../../../../schemas/incoming" */

/** @param {unknown} level */
export const spellLevel = (level) => (typeof level === "number" ? Math.min(natural(level), 9) : null);

/** @param {Feature} way */
export const isFree = (way) => !way.needs_slot && !way.costs?.length && !way.by_hand;

/** @param {Dnd5e.Item} item */
export const activitiesOf = (item) =>
  item.system.activities?.filter((activity) => activity.canUse !== false) ?? [];

/** @param {Dnd5e.Item} item */
export const namesNoCost = (item) =>
  activitiesOf(item).every(({ consumption }) => !consumption.targets.length);

/** @param {Dnd5e.Item} item */
export const isDose = ({ system }) => ["scroll", "potion"].includes(system.type?.value ?? "");

/**
 * An item whose activities name no cost is still not free if it has limited uses, or is used up.
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 */
export function ownCosts(actor, item) {
  const pools = [`uses:${item.id}`, ...(isDose(item) ? [`quantity:${item.id}`] : [])];
  return pools
    .filter((pool) => findPool(actor, pool))
    .slice(0, 1)
    .map((pool) => ({ pool, amount: 1 }));
}

/**
 * One way for each distinct price, told apart by its activity's name. A feature's activities are separate
 * abilities, as Step of the Wind and Flurry of Blows are, so each name is kept.
 * @param {Dnd5e.Item} item
 * @param {Feature[]} ways
 */
export function distinct(item, ways) {
  const price = (/** @type {Feature} */ way) =>
    JSON.stringify([way.needs_slot, way.costs, way.by_hand, item.type === "feat" && way.name]);
  const kept = ways.filter((way, index) => ways.findIndex((other) => price(other) === price(way)) === index);
  const usual = kept.length === 1 ? kept[0] : kept.find((way) => way.needs_slot);
  const plain = (/** @type {Feature} */ way) => way === usual || !way.name || way.name === item.name;
  return kept.map((way) => ({
    ...way,
    name: plain(way) ? item.name : `${item.name}: ${way.name.replace(`${item.name}: `, "")}`,
    activity: kept.length > 1 ? way.activity : "",
  }));
}

/**
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 * @param {Dnd5e.Activity} activity
 * @returns {Feature}
 */
export function wayOf(actor, item, activity) {
  return {
    id: `${item.id}.${activity.id}`,
    name: activity.name,
    activity: activity.id,
    ...natureOf(actor, item, activity),
    ...costsOf(actor, item, activity),
  };
}
