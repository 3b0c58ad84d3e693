// A record as a volume stores it. In the archive it is one sealed text.
//
// In a journal its state's larger fields are sealed apart from the rest. Every player's browser is sent each
// save, and most saves leave those fields as they were.
import { keyring } from "./keyring.mjs";
import { isRecord } from "./records.mjs";

/** @import { Entry } from "../foundry/history-pack.mjs" */
/** @import { HistoryRecord } from "./records.mjs" */

const LARGE = 200; // characters of JSON

/** Seals one record again and again, as it changes. */
export class ChangingEntry {
  /** The pieces that are saved. @type {Record<string, string>} */
  sealed = {};
  /** The fields that have had a piece, in the order of the pieces' numbers. @type {string[]} */
  #fields = [];
  /** By field, the JSON of its saved piece. @type {Map<string, string>} */
  #saved = new Map();

  /** @param {HistoryRecord} record @returns {Promise<{pieces: Record<string, string>, stored: () => void}>} */
  async change(record) {
    const state = JSON.parse(record.state ?? "null");
    /** @type {Record<string, string>} */
    const pieces = {};
    /** @type {Record<string, string>} */
    const apart = {};
    const texts = new Map(this.#saved);
    for (const [field, value] of Object.entries(state ?? {})) {
      const text = JSON.stringify(value);
      if (text.length < LARGE) continue;
      if (!this.#fields.includes(field)) this.#fields.push(field);
      apart[field] = `p${this.#fields.indexOf(field)}`;
      if (text !== texts.get(field)) pieces[apart[field]] = await keyring.seal(value);
      texts.set(field, text);
      state[field] = null;
    }
    pieces.head = await keyring.seal({ ...record, state, apart });
    const stored = () => {
      this.#saved = texts;
      Object.assign(this.sealed, pieces);
    };
    return { pieces, stored };
  }
}

/** @param {Record<string, string>} pieces */
async function join(pieces) {
  const { state, apart, ...record } = (await keyring.open(pieces.head)) ?? {};
  for (const [field, piece] of Object.entries(apart ?? {})) {
    state[field] = await keyring.open(pieces[piece]);
    if (state[field] === undefined) return undefined;
  }
  return { ...record, state: state && JSON.stringify(state) };
}

/** @param {Entry | undefined} entry @returns {Promise<HistoryRecord | undefined>} */
export async function openEntry(entry) {
  const record = await (entry && typeof entry === "object" ? join(entry) : keyring.open(entry));
  return isRecord(record) ? record : undefined;
}

/** @param {Entry | undefined} entry */
export const isLocked = (entry) => keyring.lacksKeyFor(typeof entry === "object" ? entry?.head : entry);
