// Tells the service what a combat's actors could spend. Reading every item is slow, so that is done only for
// a click, and while a retreat is being set up.
import { findActor } from "../foundry/actors.mjs";
import { Refusal } from "../language/refusal.mjs";
import { loadLinkedEffects, stockOf } from "../systems/dnd5e/index.mjs";
import { link } from "./link.mjs";

/** @import { Snapshot } from "../../../schemas/incoming" */
/** @import { GmView } from "../../../schemas/outgoing" */

/** The combats with a retreat being set up, and their actors, which need not be in the tracker. @type {Map<string, string[]>} */
const watched = new Map();
/** @type {Map<string, string>} */
const sent = new Map();
/** The actors last read for each combat, until anything in the world changes. @type {Map<string, string>} */
const read = new Map();

export const doubtResources = () => read.clear();

/** @param {string[]} [kept] The combats whose resources the service still has. */
export function forgetSentResources(kept = []) {
  for (const combat of sent.keys()) if (!kept.includes(combat)) sent.delete(combat);
}

/** @param {string} combat */
export const wantsResources = (combat) => watched.has(combat);

/** @param {GmView} view @returns {boolean} Whether there is more to read than before. */
export function watchResources({ combat, window }) {
  const before = watched.get(combat);
  if (!window?.setup) {
    if (watched.delete(combat)) sent.delete(combat);
    return false;
  }
  const creatures = window.setup.forces.flatMap((force) => force.creatures);
  const actors = creatures.map(({ actor }) => actor).sort();
  watched.set(combat, actors);
  return before?.join() !== actors.join();
}

/** The service must have had a snapshot of this combat. @param {Snapshot} snapshot */
export function sendResources(snapshot) {
  const { combat, creatures } = snapshot;
  const uuids = new Set([...creatures.map(({ actor }) => actor), ...(watched.get(combat) ?? [])]);
  if (sent.has(combat) && read.get(combat) === [...uuids].join()) return;
  const actors = [...uuids].flatMap((uuid) => findActor(uuid) ?? []);
  void loadLinkedEffects(actors).then((anyNew) => {
    if (anyNew && read.delete(combat)) sendResources(snapshot);
  });
  const stock = stockOf(actors);
  const text = JSON.stringify(stock);
  try {
    if (text !== sent.get(combat) && !link.send({ type: "resources", combat, ...stock })) return;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // If the message is too large, no plans are offered, and each actor is read only when someone contributes.
  }
  sent.set(combat, text);
  read.set(combat, [...uuids].join());
}
