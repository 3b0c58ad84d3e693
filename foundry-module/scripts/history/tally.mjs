// How many retreats the compendium should hold. It is kept outside it, since a GM can delete any of it.
import { setSetting, setting } from "../foundry/settings.mjs";
import { dropRepeats } from "../foundry/storage.mjs";
import { keyring } from "./keyring.mjs";

/** @import { Archive } from "./archive.mjs" */
/** @import { Label } from "./records.mjs" */

/** `lost` counts all that have ever gone missing. `unread` counts the entries that `keys` did not open. */
export const tally = () => ({ kept: 0, lost: 0, unread: 0, keys: "", ...setting("tally") });

/** @param {Label[]} records */
const countRetreats = (records) => records.filter(({ columns }) => columns?.on_record).length;

/** Comes before a deletion, so that no fault makes those retreats seem lost. @param {Label[]} leaving */
export async function lowerTally(leaving) {
  const count = countRetreats(leaving);
  if (count) await setSetting("tally", { ...tally(), kept: tally().kept - count });
}

/** @param {Archive} archive */
export async function checkTally({ catalogue, unreadable, isInDoubt, signal }) {
  signal.throwIfAborted();
  const [was, kept] = [tally(), countRetreats(catalogue.newest)];
  const unread = unreadable.locked + unreadable.damaged;
  const keys = unread ? keyring.names.sort().join() : "";
  if (isInDoubt || (kept === was.kept && unread === was.unread && keys === was.keys)) return;
  // Any entry that has stopped opening may be a retreat. Under other keys, there is no telling which have.
  const excused = Math.max(0, unread - (keys === was.keys ? was.unread : 0));
  const now = { kept, lost: was.lost + Math.max(0, was.kept - kept - excused), unread, keys };
  await setSetting("tally", now);
  await dropRepeats("tally"); // Every GM's tab makes a move, and each may create the setting.
}
