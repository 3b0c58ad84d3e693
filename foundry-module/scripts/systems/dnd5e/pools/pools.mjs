// The pools that a creature can spend from. In Wild Shape or under Polymorph one pool can be stored twice:
// on the shape, which the player sees, and on the true form, which outlasts it.
import { asActor, findActor } from "../../../foundry/actors.mjs";
import { spellPointsItem } from "./spell-points.mjs";
import { storedPool } from "./stored-pool.mjs";
import { formsOf, hasEnded, isCarriedBack } from "../shapes.mjs";

/**
 * @import { Pool } from "../../../../../schemas/incoming"
 * @import { StoredPool } from "./stored-pool.mjs"
 */

/**
 * @typedef {object} LivePool
 * @property {Pool} facts
 * @property {StoredPool[]} copies The first is the one that counts once the shape has ended.
 */

/**
 * Whether a shape's value in this pool comes from the true form, and not from the beast.
 * @param {Dnd5e.Actor} shape
 * @param {string} id
 */
function isCopied(shape, id) {
  // A linked token's shape is a new actor, which starts without resources or coins. An unlinked token keeps them.
  if (/^attribute:(resources|currency)\./.test(id)) return Boolean(shape.token);
  return id !== "hd:npc";
}

/**
 * @param {Dnd5e.Actor} actor
 * @param {string} id
 * @returns {LivePool | null}
 */
export function findPool(actor, id) {
  const { original, shape } = formsOf(actor);
  const [lasting, passing] = [original, shape].map((form) => form && storedPool(form, id));
  /** @param {(StoredPool | null)[]} stored */
  const held = (...stored) => {
    const copies = stored.flatMap((copy) => copy ?? []);
    return copies.length ? { facts: copies[0].facts, copies } : null;
  };
  if (!shape) return held(lasting);
  if (isCarriedBack(shape, id)) return held(passing, lasting);
  // Its hit points, scores and speeds are the beast's own.
  if (/^attribute:(attributes|abilities)\./.test(id)) return held(actor === shape ? passing : lasting);
  if (!isCopied(shape, id)) return held(lasting);
  if (!lasting || !passing) return held(lasting, passing);
  // What the player has spent in this shape shows on the shape alone.
  const left = Math.min(lasting.facts.left, passing.facts.left);
  return { facts: { ...lasting.facts, left }, copies: [lasting, passing] };
}

/**
 * The pool that a payment names. A shape that has ended leaves its receipts with the true form, which may
 * now be another actor or a new token.
 * @param {string} uuid
 * @param {string} id
 * @param {(document: Dnd5e.Document) => unknown} hasReceipt
 */
export function findPaidPool(uuid, id, hasReceipt) {
  const named = findActor(uuid);
  if (named && !hasEnded(named)) return findPool(named, id);
  const [, sceneId] = /^Scene\.(\w+)\./.exec(uuid) ?? [];
  const unlinked = game.scenes.get(sceneId)?.tokens.filter((token) => !token.actorLink);
  for (const holder of unlinked?.map((token) => token.actor) ?? game.actors) {
    const actor = asActor(holder);
    const pool = actor && !hasEnded(actor) ? findPool(actor, id) : null;
    if (pool && hasReceipt(pool.copies[0].document)) return pool;
  }
  return named && findPool(named, id);
}

/**
 * What pays for its spells. With spell points, its slots only say which levels it can cast.
 * @param {Dnd5e.Actor} actor
 */
export function slotPools(actor) {
  const slots = Object.entries(actor.system.spells ?? {}).filter(
    ([, { value, max, level }]) => (value || max) && level !== 0,
  );
  if (!spellPointsItem(actor)) return slots.map(([key]) => `slot:${key}`);
  return [...new Set(slots.map(([, { level }]) => `points:${level}`))];
}

/**
 * Every creature has first-level slots, if only 0 of 0, so finding none means that dnd5e has moved them.
 * @param {Dnd5e.Actor} actor
 */
export const canReadSlots = (actor) =>
  ["slot:spell1", ...slotPools(actor)].every((id) => findPool(actor, id));

/**
 * Hit dice are the true form's, since a shape may have the beast's dice, or a class that dnd5e made up.
 * @param {Dnd5e.Actor} actor
 */
export function hitDicePools(actor) {
  const { original } = formsOf(actor);
  if (original.type === "npc") return original.system.attributes?.hd?.max === 0 ? [] : ["hd:npc"];
  return original.items.filter((item) => item.type === "class").map((item) => `hd:${item.id}`);
}

/** @param {Dnd5e.Actor} actor */
export const canReadHitDice = (actor) => hitDicePools(actor).every((id) => findPool(actor, id));
