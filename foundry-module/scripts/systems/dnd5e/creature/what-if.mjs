// An actor's speeds without some of its effects. dnd5e keeps no normal speed, so it prepares an unsaved copy.
import { amount } from "../../../foundry/bounds.mjs";
import { changesOf, replaceChanges } from "../../../foundry/generation.mjs";
import { WAYS } from "./speed-changes.mjs";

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
  for (const way of WAYS) {
    const speed = amount(actor.system.attributes.movement[way]);
    if (speed) speeds[way] = speed;
  }
  return speeds;
}

/**
 * Spells and loot are most of the cost of preparing an actor, and move no one.
 * @param {Dnd5e.Item} item
 */
const matters = (item) => BUILD_ITEMS.has(item.type) || item.effects.some((effect) => effect.transfer);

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
      .filter((effect) => !(effect.id === EXHAUSTION && omit.status("exhaustion")))
      .map((effect) => trimmed(effect.toObject(), omit));
  const { name, type, system, flags } = actor._source;
  // Built, not cloned: `clone` copies every item first, and may merge lists that it is asked to replace.
  const copy = new /** @type {any} */ (CONFIG.Actor.documentClass)({
    ...foundry.utils.deepClone({ name, type, system, flags }),
    effects: trim(actor.effects),
    items: actor.items.filter(matters).map((item) => ({ ...item.toObject(), effects: trim(item.effects) })),
  });
  return speedsOf(copy);
}
