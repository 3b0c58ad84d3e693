// A GM's word on when an actor flees. Every browser gets an actor's flags, so it is sealed.
import { keyring } from "../history/keyring.mjs";
import { natural, text, unusual } from "./bounds.mjs";
import { MODULE_ID } from "./id.mjs";
import { Signal } from "./signal.mjs";

/** @import { FleesWhen } from "../../../schemas/incoming" */

export const ALLY_LENGTH = 60;
// Every flag has this length, even one that says "as usual". JSON may take six bytes for a character.
const SEALED_BYTES = 512;
/** @type {FleesWhen} */
const NEVER = {};

/** Fires when `fleesWhen` may have a new answer. */
export const fleesWhenOpened = new Signal();

/** By the sealed text. Null is "as usual". @type {Map<string, FleesWhen | null>} */
const opened = new Map();

keyring.grown.on(() => {
  opened.clear();
  fleesWhenOpened.emit();
});

/** @param {Dnd5e.Actor} actor */
const sealedOn = (actor) => actor.flags[MODULE_ID]?.flees;

/** @param {FleesWhen} rule @returns {FleesWhen} */
const bounded = ({ at_once, hp, ally, down }) =>
  unusual({ at_once: at_once === true, hp: natural(hp), ally: text(ally, ALLY_LENGTH), down: natural(down) });

/** Whether it was set under a key of this world that this browser lacks. @param {Dnd5e.Actor} actor */
export const isLocked = (actor) => keyring.lacksKeyFor(sealedOn(actor));

/**
 * One that is damaged, or comes from another world, is as usual.
 * @param {Dnd5e.Actor} actor
 * @returns {FleesWhen | null} Null if it breaks as any foe does.
 */
export function fleesWhen(actor) {
  const sealed = sealedOn(actor);
  if (typeof sealed !== "string") return null;
  // It may say "never", so there is no cue until it can be read.
  if (isLocked(actor)) return NEVER;
  if (!opened.has(sealed)) {
    const rule = keyring.openPadded(sealed);
    opened.set(sealed, rule ? bounded(rule) : null);
  }
  return opened.get(sealed) ?? null;
}

/**
 * On an unlinked token's actor, it holds for that token alone. It throws if this tab has no key.
 * @param {Dnd5e.Actor} actor
 * @param {FleesWhen | null} rule
 * @returns {Promise<boolean>} Whether Foundry stored it.
 */
export async function setFleesWhen(actor, rule) {
  const sealed = keyring.sealPadded(rule && bounded(rule), SEALED_BYTES);
  await actor.update({ [`flags.${MODULE_ID}.flees`]: sealed });
  return sealedOn(actor) === sealed;
}
