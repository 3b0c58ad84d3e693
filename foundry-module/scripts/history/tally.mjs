// How many retreats the compendium should hold. It is kept outside it, since a GM can delete any of it.
import { setSetting, setting } from "../foundry/settings.mjs";

/** @import { Archive } from "./archive.mjs" */
/** @import { Catalogue } from "./catalogue.mjs" */
/** @import { Label } from "./records.mjs" */

/** `lost` counts all that have ever gone missing. */
export const tally = () => ({ kept: 0, lost: 0, ...setting("tally") });

/** @param {Label[]} records */
const countRetreats = (records) => records.filter(({ columns }) => columns?.on_record).length;

/**
 * Comes before a write that leaves fewer retreats, so that no fault makes them seem lost.
 * @param {Catalogue} catalogue
 * @param {Label[]} saved A group check that has been called off is no longer on record.
 * @param {Label[]} [deleted]
 */
export async function lowerTally(catalogue, saved, deleted = []) {
  const leaving = [...deleted, ...saved.filter(({ columns }) => !columns?.on_record)];
  const count = countRetreats(leaving.flatMap((record) => catalogue.copiesOf(record).slice(0, 1)));
  if (count) await setSetting("tally", { ...tally(), kept: tally().kept - count });
}

/** Any entry that does not open may be a retreat. @param {Archive} archive */
export async function checkTally({ catalogue, unreadable, isInDoubt }) {
  const [{ kept, lost }, found] = [tally(), countRetreats(catalogue.newest)];
  if (isInDoubt || found === kept) return;
  const missing = Math.max(0, kept - found - unreadable.locked - unreadable.damaged);
  await setSetting("tally", { kept: found, lost: lost + missing });
}
