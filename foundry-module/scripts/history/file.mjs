// The history as a file, which a GM exports and imports. It is not sealed.
import { asJson, downloadJson } from "../foundry/files.mjs";
import { worldIdentity } from "../foundry/world.mjs";
import { Refusal } from "../language/refusal.mjs";
import { loadCiphers } from "./keyring.mjs";
import { isRecord } from "./records.mjs";
import { pagesFrom, putRecords } from "./transfer.mjs";

/** @import { Ask } from "./transfer.mjs" */

const FORMAT = "fight-or-flight history";
const FILE_MIB = 256; // a browser cannot hold much more as one text

/** A damaged record may still parse, and would then replace a good one. So each has a checksum in the file. */
async function loadChecksum() {
  const { checksum } = await loadCiphers();
  return (/** @type {import("./records.mjs").HistoryRecord} */ record) => {
    const { kind, id, combat, version, changed, columns, state } = record;
    return checksum([kind, id, combat, version, changed, Object.entries(columns ?? {}).sort(), state].join());
  };
}

/** A history that would be too large to import is spread over several files. @param {Ask} ask */
export async function exportHistory(ask, fileMib = FILE_MIB) {
  /** @type {{size: number, records: unknown[]}} */
  let file = { size: 0, records: [] };
  const files = [file];
  const sumOf = await loadChecksum();
  for await (const page of pagesFrom(ask)) {
    const records = page.map((record) => ({ ...record, checksum: sumOf(record) }));
    // A page takes no more room among others than in a file of its own.
    const { size } = new Blob([asJson({ format: FORMAT, records })]);
    if (file.size + size > fileMib * 2 ** 20) {
      file = { size: 0, records: [] };
      files.push(file);
    }
    file.size += size;
    file.records.push(...records);
  }
  const name = `fight-or-flight-${worldIdentity().folder}-retreats-${new Date().toISOString().slice(0, 10)}`;
  for (const [index, { records }] of files.entries()) {
    const part = files.length > 1 ? `-part-${index + 1}-of-${files.length}` : "";
    downloadJson(`${name}${part}.json`, { format: FORMAT, records });
  }
}

/** Release 0.2.0 downloaded the retreats that it had no room for, without their combats. @param {any} file */
function recordsOfVersion1({ version, retreats }) {
  return Object.values(retreats).map((retreat) => ({
    kind: "retreat",
    id: retreat?.id,
    combat: retreat?.combat,
    version,
    changed: 0,
    columns: { time: retreat?.time, on_record: 1, unsettled: 0, words: "" },
    state: JSON.stringify(retreat),
  }));
}

/** @param {Blob} file @returns {Promise<unknown[]>} */
async function readRecords(file) {
  if (file.size > FILE_MIB * 2 ** 20)
    throw Refusal.because("limit", "history.too_large", { limit: FILE_MIB });
  try {
    const content = await new Response(file).json();
    return content.format === FORMAT ? content.records.slice() : recordsOfVersion1(content);
  } catch {
    throw Refusal.because("invalid", "history.not_a_history");
  }
}

/** @param {Ask} ask @param {Blob} file */
export async function importHistory(ask, file) {
  const items = await readRecords(file);
  const sumOf = await loadChecksum();
  const records = items
    .filter(isRecord)
    .filter((each) => !("checksum" in each) || each.checksum === sumOf(each));
  const { retreats, damaged } = await putRecords(ask, records);
  return { retreats, damaged: damaged + items.length - records.length };
}
