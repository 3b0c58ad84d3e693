// The proof of a spend, written in the same update. Every browser can read it, so it does not say what
// was spent.
import { deletion } from "../generation.mjs";
import { MODULE_ID } from "../id.mjs";

const PATH = `flags.${MODULE_ID}.receipts`;
const KEPT_MS = 90 * 24 * 60 * 60 * 1000; // This is far longer than any command waits in the outbox.

/**
 * Foundry would read a dot as a path, and a leading `-=` as a deletion.
 * @param {string} receipt
 */
const keyOf = (receipt) => receipt.replace(/[^A-Za-z0-9]/g, (character) => `_${character.charCodeAt(0)}_`);

/** @param {Dnd5e.Document} document */
const receiptsOf = (document) => document.flags[MODULE_ID]?.receipts ?? {};

/**
 * @param {Dnd5e.Document} document
 * @param {string} receipt
 * @returns {Fof.Receipt | undefined}
 */
export const findReceipt = (document, receipt) => receiptsOf(document)[keyOf(receipt)];

/**
 * The part of an update that stores this receipt, and prunes the old ones.
 * @param {Dnd5e.Document} document
 * @param {string} receipt
 * @param {Omit<Fof.Receipt, "at">} [marks]
 */
export function receiptUpdate(document, receipt, marks = {}) {
  const [key, at] = [keyOf(receipt), Date.now()];
  const old = Object.entries(receiptsOf(document)).filter(
    ([other, kept]) => other !== key && at - kept?.at > KEPT_MS,
  );
  return Object.assign(
    { [`${PATH}.${key}`]: { at, ...marks } },
    ...old.map(([other]) => deletion(PATH, other)),
  );
}
