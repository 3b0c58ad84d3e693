// Release 0.2.0 saved the history unsealed, in four world settings. They are sealed once, and then deleted.
//
// Each of two banks has a whole save and the changes since. The bank with the higher term is the current one.
import { setSetting, setting } from "../foundry/settings.mjs";
import { deleteSetting, storedSetting } from "../foundry/storage.mjs";
import { Archive, newSlot } from "./archive.mjs";
import { keyring } from "./keyring.mjs";
import { fromBase64, unpack } from "./bytes.mjs";
import { nameOf } from "./records.mjs";

/** @import { HistoryRecord } from "./records.mjs" */
/** @typedef {{term?: number, by?: string, text?: string}} Slot */
/** @typedef {{whole: string, rows: Record<string, Record<string, any[] | null>>}} OldSave */

const DATABASE_VERSION = 2;

/** Whatever else a setting has come to hold is taken for a damaged text. @param {string} key @returns {Slot & {key: string}} */
function slot(key) {
  const stored = storedSetting(key);
  if (stored === undefined) return { key };
  return stored && typeof stored === "object" ? { ...stored, key } : { key, text: String(stored) };
}

/** The older first. */
function banks() {
  const termOf = (/** @type {{whole: Slot, changes: Slot}} */ { whole, changes }) =>
    whole.term ?? changes.term ?? 0;
  return ["even", "odd"]
    .map((parity) => ({ whole: slot(`${parity}Whole`), changes: slot(`${parity}Changes`) }))
    .sort((a, b) => termOf(a) - termOf(b));
}

const slots = () => banks().flatMap(({ whole, changes }) => [changes, whole]);

const hasTexts = () => slots().some(({ text }) => typeof text === "string");

/** A whole save with a term and no text said that the history had moved to the world's service. */
export function hasVersion1() {
  const { whole } = banks()[1];
  return hasTexts() && !(whole.term && whole.text === undefined && setting("world").id);
}

/** @param {Slot} slot @returns {Promise<OldSave | null>} */
async function readSave({ text }) {
  try {
    return await unpack(fromBase64(text ?? ""));
  } catch {
    return null;
  }
}

/** @param {(OldSave | null)[]} saves A whole one, and its changes. @returns {HistoryRecord[]} */
function recordsOf(saves) {
  const rows = (/** @type {string} */ table) =>
    Object.entries(Object.assign({}, ...saves.map((save) => save?.rows[table]))).filter(([, row]) => row);
  const version = DATABASE_VERSION;
  // That release kept no time of change. A combat's count of events orders its copies just as well.
  const events = new Map(rows("combats").map(([, [id, , state]]) => [id, JSON.parse(state).events ?? 0]));
  /** @type {HistoryRecord[]} */
  const records = [];
  for (const [, [id, open, state]] of rows("combats"))
    records.push({
      kind: "combat",
      id,
      combat: id,
      version,
      changed: events.get(id),
      columns: { open },
      state,
    });
  for (const [, [id, time, on_record, unsettled, state, words]] of rows("retreats")) {
    const { combat } = JSON.parse(state);
    const columns = { time, on_record, unsettled, words };
    records.push({ kind: "retreat", id, combat, version, changed: events.get(combat) ?? 0, columns, state });
  }
  for (const [seq, [id, combat, retreat, op, state, status, epoch]] of rows("outbox")) {
    const columns = { retreat, op, status, epoch };
    if (state) records.push({ kind: "command", id, combat, version, changed: Number(seq), columns, state });
  }
  return records;
}

/** @param {{whole: Slot, changes: Slot}} bank */
async function readBank({ whole, changes }) {
  const [first, second] = await Promise.all([readSave(whole), readSave(changes)]);
  // The changes may be left over from an earlier host.
  const follows = (!whole.by || changes.by === whole.by) && (!first || second?.whole === first.whole);
  const damaged = [!first && whole.text, !second && changes.text].filter(Boolean);
  return { records: recordsOf([first, follows ? second : null]), isWhole: Boolean(first), damaged };
}

/** @param {AbortSignal} signal */
async function copyToArchive(signal) {
  const [older, current] = await Promise.all(banks().map(readBank));
  // The older bank's commands were carried out long ago, but its retreats are better than none.
  const fallback = current.isWhole ? [] : older.records.filter(({ kind }) => kind !== "command");
  const records = new Map([...fallback, ...current.records].map((record) => [nameOf(record), record]));
  const archive = new Archive(signal);
  await archive.read();
  // After a wipe that was cut short, what is left may no longer say that a command was carried out.
  const isRepeat = setting("savedHere");
  await archive.add([...records.values()].filter(({ kind }) => !(isRepeat && kind === "command")));

  // These are no records, so from now on they are kept and counted like any other damaged entry.
  const wasEmptied = !current.isWhole && !current.damaged.length && records.size > 0;
  const damaged = [...older.damaged, ...(wasEmptied ? [""] : current.damaged)];
  const entries = await Promise.all(damaged.map(async (text) => [newSlot(), await keyring.seal({ text })]));
  if (entries.length) await archive.create({}, Object.fromEntries(entries));
}

/** @param {AbortSignal} signal */
export async function sealVersion1(signal) {
  if (hasVersion1()) {
    await copyToArchive(signal);
    signal.throwIfAborted();
    if (!setting("savedHere")) await setSetting("savedHere", true);
  }
  await wipeVersion1();
}

/** The current whole save goes last, so that what is left of a wipe still says where the history is. */
export async function wipeVersion1() {
  for (const { key } of slots()) await deleteSetting(key);
}
