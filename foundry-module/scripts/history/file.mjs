// The history as a file, which a GM exports and imports. It is not sealed.
import { downloadJson } from "../foundry/files.mjs";
import { worldIdentity } from "../foundry/world.mjs";
import { Refusal } from "../language/refusal.mjs";
import { isRecord } from "./records.mjs";
import { pagesFrom, putRecords } from "./transfer.mjs";

/** @import { Ask } from "./transfer.mjs" */

const FORMAT = "fight-or-flight history";
const FILE_MIB = 256; // a browser cannot hold much more as one text

/** @param {Ask} ask */
export async function exportHistory(ask) {
  const records = [];
  for await (const page of pagesFrom(ask)) records.push(...page);
  const today = new Date().toISOString().slice(0, 10);
  downloadJson(`fight-or-flight-${worldIdentity().folder}-retreats-${today}.json`, {
    format: FORMAT,
    records,
  });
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
  const records = items.filter(isRecord);
  const { retreats, damaged } = await putRecords(ask, records);
  return { retreats, damaged: damaged + items.length - records.length };
}
