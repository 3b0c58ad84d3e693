// A record is one stored row: a combat, a retreat or a command (bridge/fight_or_flight/protocol/history.py).

/**
 * @typedef {object} Label All that the log needs to list a record.
 * @property {"combat" | "retreat" | "command"} kind
 * @property {string} id
 * @property {string} combat
 * @property {number} version
 * @property {number} changed
 * @property {Record<string, unknown>} [columns]
 */
/** @typedef {Label & {state: string | null}} HistoryRecord */

// A batch is one message to Python, or one document of the archive.
const BATCH = { records: 100, characters: 2_000_000 };

/**
 * A combat that was begun afresh has other origins, so it never replaces a copy that was locked or damaged.
 * Python joins the two once it can read both.
 * @param {Label} record
 */
export const nameOf = ({ kind, id, columns }) => `${kind} ${id} ${columns?.origins ?? ""}`;

/** @param {any} value @returns {value is HistoryRecord} */
export const isRecord = (value) =>
  [value?.kind, value?.id, value?.combat].every((each) => typeof each === "string") &&
  [value.version, value.changed].every(Number.isSafeInteger);

/** For sorting. A record that has only been migrated keeps its stamp. @param {Label} a @param {Label} b */
export const newestFirst = (a, b) => b.changed - a.changed || b.version - a.version;

/** @param {HistoryRecord} record */
export const isFinishedCommand = ({ kind, state }) => kind === "command" && state === null;

/** Less than half a batch. @param {HistoryRecord[]} records */
export const areFew = (records) =>
  records.length < BATCH.records / 2 &&
  records.reduce((sum, { state }) => sum + (state?.length ?? 0), 0) < BATCH.characters / 2;

/**
 * A combat's records stay together where they fit, since a migration may need them together.
 * @param {HistoryRecord[]} records
 */
export function inBatches(records) {
  /** @type {HistoryRecord[][]} */
  const batches = [];
  let room = { records: 0, characters: 0 };
  for (const combat of Map.groupBy(records, (record) => record.combat).values()) {
    if (combat.length > room.records) room.records = 0;
    for (const record of combat) {
      if (room.records <= 0 || room.characters <= 0) {
        batches.push([]);
        room = { ...BATCH };
      }
      batches[batches.length - 1].push(record);
      room.records--;
      room.characters -= record.state?.length ?? 0;
    }
  }
  return batches;
}
