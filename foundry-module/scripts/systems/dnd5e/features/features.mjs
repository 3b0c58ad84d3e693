// The ways in which an actor can use its spells, scrolls, wands and features.
import { name, natural, unusual } from "../../../foundry/bounds.mjs";
import { isNumberField } from "../fields.mjs";
import { namesOfSpell } from "../identity.mjs";
import { canReadSlots } from "../pools/pools.mjs";
import { natureOf } from "./nature.mjs";
import { spellWays } from "./spells.mjs";
import { activitiesOf, distinct, isDose, isFree, namesNoCost, ownCosts, spellLevel, wayOf } from "./ways.mjs";

/** @import { Feature } from "../../../../../schemas/incoming" */

/** @param {Dnd5e.Item} item */
const isUsedUp = ({ type, system }) =>
  type === "consumable" &&
  !system.uses?.recovery?.length &&
  !["rod", "wand"].includes(system.type?.value ?? "");

/**
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 * @param {Dnd5e.Activity} activity
 * @returns {Feature}
 */
function castWay(actor, item, activity) {
  const origin = `.Item.${item.id}.Activity.${activity.id}`;
  const copy = actor.items.find((other) => other.flags.dnd5e?.cachedFor === origin);
  const spell = copy?.name ?? namesOfSpell(activity)[0];
  // A monster's trait, such as Spellcasting, is only the heading under which its spells are listed.
  const isHeading = actor.type === "npc" && item.type === "feat";
  const named = isHeading ? spell : `${spell} (${item.name})`;
  return {
    ...wayOf(actor, item, activity),
    ...(copy ? natureOf(actor, copy, activity) : { identifier: "", other_names: namesOfSpell(activity) }),
    activity_name: "",
    activity: "",
    name: !spell || item.name.includes(spell) ? item.name : named,
    spell_level: spellLevel(activity.spell.level ?? copy?.system.level),
  };
}

/**
 * The Cape of the Mountebank has one use a day, which its activity does not name. A casting takes it anyway.
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 * @returns {Feature[]}
 */
function castWays(actor, item) {
  const casts = activitiesOf(item)
    .filter(({ type }) => type === "cast")
    .map((cast) => castWay(actor, item, cast));
  return casts.map((way) =>
    namesNoCost(item) && isFree(way) ? { ...way, costs: ownCosts(actor, item) } : way,
  );
}

/**
 * An item whose activities all cost nothing is listed once. If it has limited uses, dnd5e leaves the count to
 * its owner, and so do we.
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 * @returns {Feature[]}
 */
function wholeWays(actor, item) {
  const [activity] = activitiesOf(item);
  if (!activity && item.system.activities?.size) return [];
  const whole = { id: item.id, name: item.name, ...natureOf(actor, item, activity) };
  const costs = ownCosts(actor, item);
  if (!costs.length) return item.type === "feat" && activity ? [whole] : [];
  if (!activity || isDose(item)) return [{ ...whole, costs }];
  return [{ ...whole, by_hand: true }];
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
  const casts = castWays(actor, item);
  const others = activities.filter(({ type }) => type !== "cast").map((other) => wayOf(actor, item, other));
  const level = spellLevel(item.flags.dnd5e?.spellLevel?.value); // a scroll's
  if (!casts.length && others.every(isFree)) {
    return wholeWays(actor, item).map((way) => ({ ...way, spell_level: level }));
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
  const { max, spent, value } = system.uses ?? {};
  // An item with no limit may have no maximum at all, but then it has no uses left either.
  if (!system.activities || !isNumberField(spent) || (max === undefined && value !== 0)) return false;
  return type !== "spell" || (isNumberField(system.level) && ("method" in system || "preparation" in system));
}

/**
 * Its owner has counted its last use, though no activity would have taken one.
 * @param {Dnd5e.Item} item
 */
const isSpentByHand = (item) =>
  item.type !== "spell" &&
  natural(item.system.uses?.max) > 0 &&
  !item.system.uses?.value &&
  namesNoCost(item);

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
    if (isSpentByHand(item)) return {};
    const ways = item.type === "spell" ? spellWays(actor, item) : itemWays(actor, item);
    const listed = (ways.length ? ways : otherWays(actor, item)).map((way) => compact(actor, item, way));
    return ways.length ? { features: listed } : { others: listed };
  } catch {
    return byHand; // One odd item must not hide the rest.
  }
}
