// Everything that can be spent, as one actor stores it. A pool's id is its kind and its place, such as `slot:spell3` or
// `uses:<item id>`. A pool that cannot be read is null, so that it is not taken for an empty one.
import { natural, text, unusual } from "../../../foundry/bounds.mjs";
import { isNumberField } from "../fields.mjs";
import { spellPointsItem, spellPointsPrice } from "./spell-points.mjs";

/** @import { Pool } from "../../../../../schemas/incoming" */

/**
 * @typedef {object} StoredPool
 * @property {Pool} facts
 * @property {Dnd5e.Document} document The one that stores it, and so its receipts.
 * @property {number} room How much more it takes to be full.
 * @property {boolean} [canOverflow] It can hold more than its maximum, as a slot made by Font of Magic does.
 * @property {(gain: number) => Dnd5e.Source} update The changes that add this much, or take it if negative.
 * @property {object} [options] Those of the update.
 */

/** dnd5e's periods, by what they mean to a plan, the soonest first. @type {[Pool["recovery"], string[]][]} */
const RECOVERIES = [
  ["turn", ["turn", "turnStart", "turnEnd", "recharge", "initiative"]],
  ["short_rest", ["sr"]],
  ["long_rest", ["lr"]],
  ["day", ["day", "dawn", "dusk"]],
];

/**
 * A feature with no period is one that somebody typed in a hurry. An item with none is used up.
 * @param {Dnd5e.Item} item
 * @param {Dnd5e.Uses} uses
 * @returns {Omit<Pool, "left">}
 */
function usesFacts(item, uses) {
  const periods = (uses.recovery ?? []).filter(({ type }) => type !== "loseAll").map(({ period }) => period);
  const soonest = RECOVERIES.find(([, listed]) => listed.some((period) => periods.includes(period)))?.[0];
  const isGear = item.system.quantity !== undefined;
  const recovery = soonest ?? (isGear && !periods.length ? "never" : undefined);
  return { kind: "uses", name: text(item.name), ...unusual({ recovery }) };
}

/**
 * A pool that is stored as the number spent.
 * @param {Dnd5e.Document} document
 * @param {string} path
 * @param {{value: number, spent: number}} count
 * @param {Omit<Pool, "left">} facts
 * @returns {StoredPool | null}
 */
function countingUp(document, path, count, facts) {
  if (![count?.value, count?.spent].every(isNumberField)) return null;
  const spent = natural(count.spent);
  const update = (/** @type {number} */ gain) => ({ [path]: spent - gain });
  return { document, facts: { ...facts, left: natural(count.value) }, room: spent, update };
}

/**
 * A pool that is stored as the number left.
 * @param {Dnd5e.Document} document
 * @param {string} path
 * @param {{value: number, max?: unknown}} count
 * @param {Omit<Pool, "left">} facts
 * @returns {StoredPool | null}
 */
function countingDown(document, path, { value, max }, facts) {
  if (!isNumberField(value)) return null;
  const room = typeof max === "number" && max > 0 ? Math.max(max - value, 0) : Infinity;
  return {
    document,
    facts: { ...facts, left: natural(value) },
    room,
    canOverflow: true,
    update: (gain) => ({ [path]: value + gain }),
  };
}

/**
 * A stack of things that are used up, as scrolls are. dnd5e deletes the last one; here its quantity goes to 0,
 * so that the receipt has somewhere to live and undo has something to restore.
 * @param {Dnd5e.Item} item
 * @param {Dnd5e.Uses} uses
 * @returns {StoredPool | null}
 */
function stack(item, uses) {
  if (![item.system.quantity, uses.value, uses.spent].every(isNumberField)) return null;
  const [each, quantity] = [natural(uses.max), natural(item.system.quantity)];
  const left = quantity ? (quantity - 1) * each + natural(uses.value) : 0;
  /** @param {number} gain */
  const update = (gain) => {
    const remaining = Math.ceil((left + gain) / each);
    return { "system.quantity": remaining, "system.uses.spent": remaining * each - (left + gain) };
  };
  return {
    document: item,
    facts: { ...usesFacts(item, uses), left: natural(left) },
    room: Infinity,
    update,
  };
}

/**
 * A character's three resources each have a box for either rest.
 * @param {string | null} path
 * @param {Dnd5e.Source} resource
 * @returns {Pool["recovery"]}
 */
function resourceRecovery(path, resource) {
  if (path === "resources.legact") return "turn";
  if ("sr" in resource && resource.sr) return "short_rest";
  return path === "resources.legres" || ("lr" in resource && resource.lr) ? "long_rest" : null;
}

/** @type {Record<string, (actor: Dnd5e.Actor, place: string) => StoredPool | null>} */
const KINDS = {
  slot(actor, key) {
    const slots = actor.system.spells?.[key];
    if (!slots) return null;
    const level = /^spell([1-9])$/.exec(key)?.[1];
    if (!level && slots.value && !isNumberField(slots.level)) return null;
    const facts = /** @type {const} */ ({
      kind: level ? "slot" : "pact",
      level: natural(level ?? slots.level),
      recovery: level ? "long_rest" : "short_rest",
    });
    return countingDown(actor, `system.spells.${key}.value`, slots, facts);
  },

  /** The same points pay for every level, each at its own price. */
  points(actor, level) {
    const item = spellPointsItem(actor);
    if (!item?.system.uses) return null;
    return countingUp(item, "system.uses.spent", item.system.uses, {
      kind: "points",
      name: text(item.name),
      level: natural(level),
      price: Math.max(1, spellPointsPrice(actor, item, natural(level))),
      recovery: usesFacts(item, item.system.uses).recovery ?? "long_rest",
    });
  },

  hd(actor, itemId) {
    if (itemId === "npc") {
      const hd = actor.system.attributes?.hd;
      if (actor.type !== "npc" || !hd) return null;
      return countingUp(actor, "system.attributes.hd.spent", hd, {
        kind: "hit_dice",
        level: natural(hd.denomination),
        recovery: "long_rest",
      });
    }
    const item = actor.items.get(itemId);
    if (item?.type !== "class" || typeof item.system.hd?.denomination !== "string") return null;
    const level = natural(item.system.hd.denomination.slice(1));
    return countingUp(item, "system.hd.spent", item.system.hd, {
      kind: "hit_dice",
      name: text(item.name),
      level,
      recovery: "long_rest",
    });
  },

  uses(actor, itemId) {
    const item = actor.items.get(itemId);
    const uses = item?.system.uses;
    if (!item || !uses || !natural(uses.max)) return null;
    if (item.type === "consumable" && uses.autoDestroy) return stack(item, uses);
    return countingUp(item, "system.uses.spent", uses, usesFacts(item, uses));
  },

  activity(actor, place) {
    const [itemId, id] = place.split(".");
    const item = actor.items.get(itemId);
    const uses = item?.system.activities?.get(id)?.uses;
    if (!item || !uses || !natural(uses.max)) return null;
    return countingUp(item, `system.activities.${id}.uses.spent`, uses, usesFacts(item, uses));
  },

  quantity(actor, itemId) {
    const item = actor.items.get(itemId);
    const value = item?.system.quantity;
    if (!item || typeof value !== "number") return null;
    return countingDown(
      item,
      "system.quantity",
      { value },
      { kind: "uses", name: text(item.name), recovery: "never" },
    );
  },

  /** The levels of exhaustion between an actor and death. */
  stamina(actor) {
    const level = actor.system.attributes?.exhaustion;
    const most = CONFIG.DND5E.conditionTypes.exhaustion?.levels;
    if (typeof level !== "number" || !most) return null;
    const count = { value: most - level, spent: level };
    const pool = countingUp(actor, "system.attributes.exhaustion", count, { kind: "uses" });
    // The level is an effect's. The stored number may be out of date, and so equal to the new one.
    return pool && { ...pool, options: { diff: false } };
  },

  attribute(actor, path) {
    const { getProperty } = foundry.utils;
    const value = getProperty(actor.system, path);
    if (typeof value !== "number") return null;
    const parent = path.endsWith(".value") ? path.slice(0, -".value".length) : null;
    const count = /** @type {Dnd5e.Source} */ (parent ? getProperty(actor.system, parent) : {});
    /** @type {Omit<Pool, "left">} */
    const facts = {
      kind: "uses",
      name: text("label" in count ? count.label : ""),
      ...unusual({ recovery: resourceRecovery(parent, count) }),
    };
    const stored = (/** @type {string} */ field) => getProperty(actor._source.system, field) !== undefined;
    if (stored(path)) return countingDown(actor, `system.${path}`, { value, max: count.max }, facts);
    if (!parent || !stored(`${parent}.spent`)) return null;
    return countingUp(actor, `system.${parent}.spent`, { value, spent: count.spent }, facts);
  },
};

/**
 * @param {Dnd5e.Actor} actor
 * @param {string} id
 * @returns {StoredPool | null}
 */
export function storedPool(actor, id) {
  const [, kind, place] = /^(\w+):([\w.-]{1,180})$/.exec(id) ?? [];
  return Object.hasOwn(KINDS, kind) ? KINDS[kind](actor, place) : null;
}
