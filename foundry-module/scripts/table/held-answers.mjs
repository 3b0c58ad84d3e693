// The players' answers that Python has yet to reply to, each with the combat as it stood when it was given.
// They stay in this GM's tab through a reload.
import { Kept } from "../foundry/browser-storage.mjs";
import { readSnapshot } from "../foundry/snapshot.mjs";

/** @import { Snapshot } from "../../../schemas/incoming" */
/** @import { Click } from "./player.mjs" */
/** @typedef {{click: Click, player: string, snapshot: Snapshot | null}} Held */

const MOST_EACH = 20;

/** @type {Kept<Held>} */
const stored = new Kept(sessionStorage, "held");
/** @type {Map<string, Held> | undefined} */
let known;
const held = () => (known ??= new Map(stored.entries()));

/** @param {string} player @param {{id: string}} click */
export const requestId = (player, click) => `${player}-${click.id}`;

/** @param {Pick<Snapshot, "round" | "turn"> | null} a @param {Pick<Snapshot, "round" | "turn"> | null} b */
const compareTurns = (a, b) => (a?.round ?? 0) - (b?.round ?? 0) || (a?.turn ?? 0) - (b?.turn ?? 0);

/**
 * This tab may hear of an answer some turns after it was given. The player's word can only put the turn back,
 * which undoes nothing that Python has already seen.
 * @param {Click} click
 * @returns {Snapshot | null}
 */
function snapshotWhenGiven({ combat, given }) {
  const now = readSnapshot(combat);
  if (!now || !given || !Number.isInteger(given.round) || given.round < 1) return now;
  const then = { ...now, round: given.round, turn: now.order.indexOf(given.combatant ?? "") };
  return then.turn >= 0 && compareTurns(then, now) < 0 ? then : now;
}

/** @param {Click} click @param {string} player */
export function hold(click, player) {
  const id = requestId(player, click);
  const theirs = [...held().values()].filter((each) => each.player === player);
  if (held().has(id) || theirs.length >= MOST_EACH) return;
  const answer = { click, player, snapshot: snapshotWhenGiven(click) };
  held().set(id, answer);
  try {
    stored.set(id, answer);
  } catch {
    // A huge combat can fill the storage. After a reload, the player's tab gives the answer again.
  }
}

/** @param {string} id */
export function release(id) {
  if (held().delete(id)) stored.delete(id);
}

/** The earliest turn comes first. */
export const heldAnswers = () => [...held().values()].sort((a, b) => compareTurns(a.snapshot, b.snapshot));
