// Copies records to and from Python, a page at a time. Of two copies of a record, Python keeps the newer.
import { fromBase64, pack, toBase64, unpack } from "./bytes.mjs";
import { inBatches } from "./records.mjs";

/** @import { HistoryChanged, HistoryPage } from "../../../schemas/outgoing" */
/** @import { HistoryRecord } from "./records.mjs" */
/** @typedef {(message: any) => Promise<any>} Ask Sends a message under a new id, and gives its reply. */

/** @param {Ask} ask @param {{moving?: boolean}} [options] @returns {AsyncGenerator<HistoryRecord[]>} */
export async function* pagesFrom(ask, options) {
  /** @type {HistoryPage["next"]} */
  let after = null;
  do {
    /** @type {HistoryPage} */
    const { page, next } = await ask({ type: "get_history", after, ...options });
    yield await unpack(fromBase64(page));
    after = next;
  } while (after);
}

/** @param {Ask} ask @param {unknown[]} records @param {{moving?: boolean}} [options] @returns {Promise<HistoryChanged>} */
export const putPage = async (ask, records, options) =>
  ask({ type: "put_history", page: toBase64(await pack(records)), ...options });

/** @param {Ask} ask @param {HistoryRecord[]} records */
export async function putRecords(ask, records) {
  const total = { retreats: 0, damaged: 0 };
  for (const batch of inBatches(records)) {
    const { retreats, damaged } = await putPage(ask, batch);
    total.retreats += retreats;
    total.damaged += damaged;
  }
  return total;
}
