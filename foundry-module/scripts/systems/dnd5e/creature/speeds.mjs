// An actor's speeds, with or without some of its effects. dnd5e keeps no normal speed, so we prepare a copy.
import { amount } from "../../../foundry/bounds.mjs";
import { changesOf, replaceChanges } from "../../../foundry/generation.mjs";
import { numberIn } from "../fields.mjs";
import { speedFields, WAYS } from "./speed-changes.mjs";

const EXHAUSTION = "dnd5eexhaustion0";
const BUILD_ITEMS = new Set(["class", "subclass", "race", "background"]);

/**
 * @typedef {object} Omission
 * @property {(change: Dnd5e.Change, statuses: string[]) => boolean} change
 * @property {(status: string) => boolean} status
 */

/**
 * The prepared speeds that are above 0.
 * @param {Dnd5e.Actor} actor
 */
export function speedsOf(actor) {
  /** @type {Fof.Speeds} */
  const speeds = {};
  const fields = speedFields(actor.system.attributes.movement);
  for (const way of WAYS) {
    // A module may take any way of moving out of the game, but for walking.
    const speed = way === "walk" || way in fields ? amount(numberIn(fields[way])) : 0;
    if (speed) speeds[way] = speed;
  }
  return speeds;
}

/**
 * Spells and loot make an actor slow to prepare, and change no speed. From dnd5e 6, worn armour can.
 * @param {Dnd5e.Item} item
 */
export const bearsOnSpeed = (item) =>
  BUILD_ITEMS.has(item.type) ||
  (item.type === "equipment" && item.system.equipped) ||
  item.effects.some((effect) => effect.transfer);

/**
 * The status whose levels an effect counts: dnd5e reads them from the effect, whatever its statuses.
 * @param {Dnd5e.Effect} effect
 */
function countedBy({ id, type, _source }) {
  if (id === EXHAUSTION) return "exhaustion";
  return type === "condition" && _source.system.level ? _source.system.type : null;
}

/** @param {Dnd5e.Source} effect @param {Omission} omit */
function trimmed(effect, omit) {
  /** @type {string[]} */
  const statuses = effect.statuses ?? [];
  replaceChanges(
    effect,
    changesOf(effect).filter((change) => !omit.change(change, statuses)),
  );
  return { ...effect, statuses: statuses.filter((status) => !omit.status(status)) };
}

/** @param {Dnd5e.Actor} actor @param {Omission} omit */
export function speedsWithout(actor, omit) {
  /** @param {Dnd5e.Collection<Dnd5e.Effect>} effects */
  const trim = (effects) =>
    effects
      .filter((effect) => !(countedBy(effect) && omit.status(countedBy(effect))))
      .map((effect) => trimmed(effect.toObject(), omit));
  const { name, type, system, flags } = actor._source;
  // `clone` is avoided, since it copies every item first, and may merge lists that it is asked to replace.
  const copy = new /** @type {any} */ (CONFIG.Actor.documentClass)({
    ...foundry.utils.deepClone({ name, type, system, flags }),
    effects: trim(actor.effects),
    items: actor.items
      .filter(bearsOnSpeed)
      .map((item) => ({ ...item.toObject(), effects: trim(item.effects) })),
  });
  return speedsOf(copy);
}
