// Wild Shape and Polymorph. dnd5e gives a linked token a new actor and keeps the old one in the sidebar. An
// unlinked token is rewritten, and its old data shelved in a flag. Reverting throws the shape away.
import { asActor, baseOf } from "../../foundry/actors.mjs";
import { isDeletion } from "../../foundry/generation.mjs";
import { isAtLeast } from "./version.mjs";

const SHELF = "flags.dnd5e.previousActorData";

/** Where a transformed unlinked token keeps the effects that it will get back. */
export const SHELVED_EFFECTS = `${SHELF}.effects`;

/** @param {object} token */
const shelfOf = (token) => /** @type {Dnd5e.Source | undefined} */ (foundry.utils.getProperty(token, SHELF));

/**
 * The true forms of unlinked tokens. Building one is slow, and it is needed once for each pool.
 * @type {WeakMap<object, {stored: string, actor: Dnd5e.Actor}>}
 */
const unshelved = new WeakMap();

/**
 * @param {TokenDocument.Implementation} token
 * @param {Dnd5e.Item | null} item Null to change the actor itself.
 * @param {Dnd5e.Source} changes
 */
function updateShelf(token, item, changes) {
  const shelf = foundry.utils.deepClone(shelfOf(token) ?? {});
  const target = item ? item.toObject() : shelf;
  for (const [path, value] of Object.entries(changes)) {
    if (!isDeletion(path, value)) foundry.utils.setProperty(target, path, value);
  }
  /** @type {Dnd5e.Source[]} */
  const items = shelf.items ?? [];
  if (item) shelf.items = [...items.filter(({ _id }) => _id !== item.id), target];
  return token.update(/** @type {object} */ ({ [SHELF]: shelf }));
}

/**
 * Builds the actor that the token will have once it reverts. Updates to it and to its items go to the shelf.
 * @param {TokenDocument.Implementation} token
 * @param {Dnd5e.Actor} base
 * @param {Dnd5e.Source} shelf
 */
function unshelve(token, base, shelf) {
  const stored = JSON.stringify([base._source, shelf]);
  const known = unshelved.get(token);
  if (known?.stored === stored) return known.actor;
  const [source, delta] = JSON.parse(stored);
  for (const field of ["system", "flags"]) foundry.utils.mergeObject(source[field], delta[field] ?? {});
  for (const field of ["items", "effects"]) {
    const byId = new Map([...source[field], ...(delta[field] ?? [])].map((entry) => [entry._id, entry]));
    source[field] = [...byId.values()].filter((entry) => !entry._tombstone);
  }
  /** @type {Dnd5e.Actor} */
  const actor = new /** @type {any} */ (CONFIG.Actor.documentClass)(source);
  actor.update = (changes) => updateShelf(token, null, changes);
  for (const item of actor.items) item.update = (changes) => updateShelf(token, item, changes);
  unshelved.set(token, { stored, actor });
  return actor;
}

/**
 * A shape can take another shape, and each lists all those before it.
 * @param {Dnd5e.Actor} original
 */
function newestShapeOf(original) {
  const depth = (/** @type {Dnd5e.Actor} */ shape) => shape.flags.dnd5e?.previousActorIds?.length ?? 0;
  const shapes = game.actors.contents
    .flatMap((actor) => asActor(actor) ?? [])
    .filter(({ flags }) => flags.dnd5e?.isPolymorphed && flags.dnd5e.originalActor === original.id);
  return shapes.sort((a, b) => depth(b) - depth(a)).find((shape) => shape !== original) ?? null;
}

/**
 * The actor in the sidebar that a shape was made from. Null unless this actor is a shape.
 * @param {Dnd5e.Actor} actor
 */
export function originalOf({ flags }) {
  const { isPolymorphed, originalActor } = flags.dnd5e ?? {};
  return isPolymorphed && originalActor ? asActor(game.actors.get(originalActor)) : null;
}

/**
 * @param {Dnd5e.Actor} actor Either form.
 * @returns {{original: Dnd5e.Actor, shape: Dnd5e.Actor | null}}
 */
export function formsOf(actor) {
  if (actor.token) {
    const shelf = shelfOf(actor.token);
    return shelf
      ? { original: unshelve(actor.token, baseOf(actor), shelf), shape: actor }
      : { original: actor, shape: null };
  }
  const original = originalOf(actor);
  return original && original !== actor
    ? { original, shape: actor }
    : { original: actor, shape: newestShapeOf(actor) };
}

/**
 * A player may not delete an actor, so the shape that they revert from stays in the sidebar.
 * @param {Dnd5e.Actor} actor
 */
export function hasEnded({ token, id, flags }) {
  const { isPolymorphed, originalActor = id } = flags.dnd5e ?? {};
  return !token && !isPolymorphed && originalActor !== id && game.actors.has(originalActor);
}

/**
 * Whether reverting will overwrite the true form's pool with the shape's.
 * @param {Dnd5e.Actor} shape
 * @param {string} pool
 */
export function isCarriedBack(shape, pool) {
  if (!isAtLeast("5.1")) return false;
  const { keep = [], spellLists = [] } = shape.flags.dnd5e?.transformOptions ?? {};
  if (pool === "attribute:attributes.hp.value") return keep.includes("hp");
  if (pool === "attribute:attributes.hp.temp") return keep.includes("tempHP");
  const slot = /^(?:slot:|attribute:spells\.)(\w+)/.exec(pool)?.[1];
  return Boolean(slot && shape.system.spells?.[slot]?.max && (keep.includes("spells") || spellLists.length));
}
