// GM tabs hand each other the history's keys, for hosts on which the key folder does not work.
import { onlineGMs } from "../../foundry/table.mjs";
import { keyring } from "../../history/keyring.mjs";
import { confide, makeKeyPair, tell } from "./messages.mjs";

/** @import { Address } from "./messages.mjs" */

const ANSWER_MS = 2_000;

const askOthers = () => tell(onlineGMs(), { kind: "ask_keys" });

/** Resolves when a key has come, or none is likely to. A key that comes later is still taken. */
const anyAnswer = () =>
  new Promise((resolve) => {
    keyring.grown.on(() => resolve(undefined));
    setTimeout(resolve, ANSWER_MS);
  });

/** @type {Promise<unknown> | null} */
let gathering = null;

/** Looks everywhere, once. It rejects if the module's files cannot be loaded. */
export function gatherKeys() {
  gathering ??= Promise.all([makeKeyPair(), keyring.gather()]).then(askOthers);
  gathering.catch(() => (gathering = null));
  return gathering;
}

/** After this the tab can seal, under a new key if it must. */
export async function ensureKey() {
  await gatherKeys();
  if (!keyring.codes.length && keyring.isInUse && onlineGMs().length > 1) await anyAnswer();
  await keyring.ensure();
}

/** @param {Address} tab */
export const giveKeys = (tab) => confide(tab, { kind: "keys", codes: keyring.codes });

/** @param {Address} tab @param {string[]} codes */
export async function takeKeys(tab, codes) {
  await keyring.add(codes);
  if (keyring.codes.some((code) => !codes.includes(code))) giveKeys(tab);
}

export function shareNewKeys() {
  keyring.grown.on(askOthers);
}
