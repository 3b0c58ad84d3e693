// The ways in which an actor can use its spells, scrolls, wands and features.
import { name, natural, unusual } from "../../../foundry/bounds.mjs";
import { isNumberField } from "../fields.mjs";
import { namesOfSpell } from "../identity.mjs";
import { canReadSlots, findPool } from "../pools/pools.mjs";
import { costsOf } from "./costs.mjs";
import { natureOf } from "./nature.mjs";
import { isReady, usesSlots } from "./preparation.mjs";

/** @import { Feature } from "../../../../../schemas/incoming" */

/** @param {unknown} level */
const spellLevel = (level) => (typeof level === "number" ? Math.min(natural(level), 9) : null);

/** @param {Feature} way */
const isFree = (way) => !way.needs_slot && !way.costs?.length && !way.by_hand;

/** @param {Dnd5e.Item} item */
const activitiesOf = (item) => item.system.activities?.filter((activity) => activity.canUse !== false) ?? [];

/** @param {Dnd5e.Item} item */
const isUsedUp = ({ type, system }) =>
  type === "consumable" &&
  !system.uses?.recovery?.length &&
  !["rod", "wand"].includes(system.type?.value ?? "");

/**
 * An item whose activities name no cost is still not free if it has limited uses, or is used up.
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 */
function ownCosts(actor, item) {
  const usedUp = ["scroll", "potion"].includes(item.system.type?.value ?? "");
  const pools = [`uses:${item.id}`, ...(usedUp ? [`quantity:${item.id}`] : [])];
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
function distinct(item, ways) {
  const price = (/** @type {Feature} */ way) =>
    JSON.stringify([way.needs_slot, way.costs, way.by_hand, item.type === "feat" && way.name]);
  const kept = ways.filter((way, index) => ways.findIndex((other) => price(other) === price(way)) === index);
  const usual = kept.length === 1 ? kept[0] : kept.find((way) => way.needs_slot);
  const plain = (/** @type {Feature} */ way) => way === usual || !way.name || way.name === item.name;
  return kept.map((way) => ({
    ...way,
    name: plain(way) ? item.name : `${item.name}: ${way.name}`,
    activity: kept.length > 1 ? way.activity : "",
  }));
}

/**
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 * @param {Dnd5e.Activity} activity
 * @returns {Feature}
 */
function wayOf(actor, item, activity) {
  return {
    id: `${item.id}.${activity.id}`,
    name: activity.name,
    activity: activity.id,
    ...natureOf(actor, item, activity),
    ...costsOf(actor, item, activity),
  };
}

/**
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} spell
 * @returns {Feature[]}
 */
function spellWays(actor, spell) {
  // The copy that a `cast` activity keeps is listed with that activity.
  if (spell.flags.dnd5e?.cachedFor || !isReady(actor, spell)) return [];
  const slots = usesSlots(spell);
  // An activity that costs nothing is a later step of the spell, not a free casting.
  const paid = activitiesOf(spell)
    .map((activity) => {
      const needsSlot = slots && activity.type !== "forward" && activity.consumption.spellSlot;
      return { ...wayOf(actor, spell, activity), needs_slot: needsSlot };
    })
    .filter((way) => !isFree(way));
  const usual = {
    id: spell.id,
    name: spell.name,
    ...natureOf(actor, spell),
    needs_slot: slots,
    costs: slots ? [] : ownCosts(actor, spell),
  };
  const ways = paid.length ? distinct(spell, paid) : [usual];
  return ways.map((way) => ({ ...way, spell_level: spellLevel(spell.system.level) }));
}

/**
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 * @param {Dnd5e.Activity} activity
 * @returns {Feature}
 */
function castWay(actor, item, activity) {
  const origin = `.Item.${item.id}.Activity.${activity.id}`;
  const copy = actor.items.find((other) => other.flags.dnd5e?.cachedFor === origin);
  const spell = copy?.name ?? activity.name;
  return {
    ...wayOf(actor, item, activity),
    ...(copy ? natureOf(actor, copy, activity) : { identifier: "", other_names: namesOfSpell(activity) }),
    activity_name: "",
    activity: "",
    name: !spell || item.name.includes(spell) ? item.name : `${spell} (${item.name})`,
    spell_level: spellLevel(activity.spell.level ?? copy?.system.level),
  };
}

/**
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 * @returns {Feature[]}
 */
function itemWays(actor, item) {
  const feat = item.type === "feat";
  if (item.type === "consumable" && item.system.type?.value === "food") return [];
  const activities = activitiesOf(item);
  const casts = activities.filter(({ type }) => type === "cast").map((cast) => castWay(actor, item, cast));
  const others = activities.filter(({ type }) => type !== "cast").map((other) => wayOf(actor, item, other));
  const level = spellLevel(item.flags.dnd5e?.spellLevel?.value); // a scroll's
  if (!casts.length && others.every(isFree)) {
    const costs = activities.length || !item.system.activities?.size ? ownCosts(actor, item) : [];
    return costs.length || (feat && others.length)
      ? [{ id: item.id, name: item.name, ...natureOf(actor, item, activities[0]), costs, spell_level: level }]
      : [];
  }
  // A weapon's plain attack is no contribution.
  const listed = distinct(
    item,
    others.filter((way) => feat || !isFree(way)),
  );
  return [...casts, ...listed.map((way) => ({ ...way, spell_level: level }))];
}

/**
 * From dnd5e 6 an effect can hide an item. Before that, only switching off the enchantment that granted it could.
 * @param {Dnd5e.Item} item
 */
const isHidden = (item) => ("isHidden" in item ? item.isHidden : item.dependentOrigin?.active === false);

/**
 * A GM rarely attunes a monster's gear.
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 */
function isAtHand(actor, item) {
  const { attuned, attunement, quantity } = item.system;
  return !isHidden(item) && quantity !== 0 && (attunement !== "required" || attuned || actor.type === "npc");
}

/**
 * If dnd5e moved one of these fields, the item would look free.
 * @param {Dnd5e.Item} item
 */
function canReadPrice({ type, system }) {
  if (!system.activities || system.uses?.max === undefined || !isNumberField(system.uses.spent)) return false;
  return type !== "spell" || (isNumberField(system.level) && ("method" in system || "preparation" in system));
}

/**
 * A trait or a piece of gear that costs nothing to use is listed whole, since some of them help an escape.
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 * @returns {Feature[]}
 */
function otherWays(actor, item) {
  if (item.type === "spell") return [];
  const activity = activitiesOf(item).find(({ type }) => type !== "attack");
  if (!activity && item.system.activities?.some(({ canUse }) => canUse === false)) return [];
  // What a weapon's hit brings about is part of its attack.
  const nature = natureOf(actor, item, item.type === "weapon" ? undefined : activity);
  return [{ id: item.id, name: item.name, ...nature }];
}

/**
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 * @param {Feature} way
 * @returns {Feature}
 */
function compact(actor, item, { id, name: label, spell_level = null, ...rest }) {
  const unidentified = item.system.identified === false;
  const price = rest.needs_slot && !canReadSlots(actor) ? { needs_slot: false, by_hand: true } : {};
  const shown = name(unidentified ? item.name : label); // A spell's name would give it away.
  const otherNames = rest.other_names?.filter((other) => other !== shown);
  return {
    id,
    name: shown,
    ...(spell_level === null ? {} : { spell_level }),
    ...unusual({ ...rest, ...price, other_names: otherNames, unidentified, consumable: isUsedUp(item) }),
  };
}

/**
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 * @returns {{features?: Feature[], others?: Feature[]}}
 */
export function featuresOf(actor, item) {
  const byHand = { features: [{ id: item.id, name: name(item.name), by_hand: true }] };
  try {
    if (!isAtHand(actor, item)) return {};
    if (!canReadPrice(item)) return byHand;
    const ways = item.type === "spell" ? spellWays(actor, item) : itemWays(actor, item);
    const listed = (ways.length ? ways : otherWays(actor, item)).map((way) => compact(actor, item, way));
    return ways.length ? { features: listed } : { others: listed };
  } catch {
    return byHand; // One odd item must not hide the rest.
  }
}
