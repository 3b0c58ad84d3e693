// The history, as it is saved with the world. Only Python reads the text of a save.
//
// Foundry cannot refuse a write from a host that has been replaced. So each host has a higher term than the
// last, odd and even terms have a bank each, and only the bank with the highest term is read.
import { setSetting, setting } from "../../foundry/settings.mjs";
import { dropRepeats } from "../../foundry/storage.mjs";

/** @import { Write } from "./runtime.mjs" */

const BANKS = /** @type {const} */ ([
  { whole: "evenWhole", changes: "evenChanges" },
  { whole: "oddWhole", changes: "oddChanges" },
]);

export const SAVE_KEYS = BANKS.flatMap(({ whole, changes }) => [whole, changes]);

/** @param {number} term */
export const bankOf = (term) => BANKS[term % 2];

export const savedTerm = () => Math.max(...BANKS.map(({ whole }) => setting(whole).term ?? 0));

export const nextTerm = () => Math.max(savedTerm(), setting("host").term ?? 0) + 1;

/** Whether this world holds its own history. */
export const isSavedHere = () => typeof setting(bankOf(savedTerm()).whole).text === "string";

/** Whether any bank holds anything that a player could read. */
export const anySaved = () => SAVE_KEYS.some((key) => setting(key).text);

/** The whole, and then perhaps changes. @returns {string[]} */
export function readSaves() {
  const bank = bankOf(savedTerm());
  const [whole, changes] = [setting(bank.whole), setting(bank.changes)];
  if (!whole.text) return [];
  // Changes from an earlier term may be another version's, or damaged.
  return changes.text && changes.by === whole.by ? [whole.text, changes.text] : [whole.text];
}

/**
 * @param {{term: number, id: string}} claim
 * @param {Write} write
 */
export function save({ term, id }, { slot, text }) {
  // Foundry does not send a value that is unchanged, and it is the round trip that shows who still hosts.
  return setSetting(bankOf(term)[slot], { term, by: id, text, write: foundry.utils.randomID() });
}

/** Makes this the world's history, in one write. @param {string} text Empty for a new history. */
export async function replaceSaves(text) {
  const term = nextTerm();
  await save({ term, id: foundry.utils.randomID() }, { slot: "whole", text });
  await dropRepeats(bankOf(term).whole); // Every GM's tab makes a move, and each may create the setting.
}

/** The first write says that the history has left. The others wipe it. @param {() => boolean} stillWanted */
export async function eraseSaves(stillWanted) {
  const term = nextTerm();
  await setSetting(bankOf(term).whole, { term });
  await dropRepeats(bankOf(term).whole);
  for (const key of SAVE_KEYS) if (stillWanted() && setting(key).text) await setSetting(key, {});
}
