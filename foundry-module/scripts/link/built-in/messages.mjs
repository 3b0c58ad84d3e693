// What GM tabs say to each other on the module socket (docs/reference/built-in.md).
//
// A server may pass these messages to players too. So all but the plain news of who hosts is sealed, under a
// key that only the two tabs can work out. Foundry's word for the sender keeps a player from posing as either.
import { onSocket, sendTo, socketIsUp } from "../../foundry/socket.mjs";
import { isGM } from "../../foundry/world.mjs";
import { loadCiphers } from "../../history/keyring.mjs";

/** @import { Unreadable } from "../../history/archive.mjs" */
/** @import { Key, KeyPair } from "../../history/ciphers.mjs" */
/** @import { Frame } from "../framed-wire.mjs" */

/** @typedef {{user: string, tab: string}} Address `tab` is the public half of that tab's key pair. */
/**
 * @typedef {{kind: "host_starting" | "host_failing" | "host_left", claim: string}
 *   | {kind: "hosting", claim: string, unreadable: Unreadable} | {kind: "ask_host" | "ask_keys"}} Plain
 * @typedef {{kind: "to_host" | "from_host", claim: string, frame: Frame} | {kind: "keys", codes: string[]}} Secret
 */

/** @type {KeyPair | undefined} */
let pair;
/** By the other tab. @type {Map<string, Key>} */
const keys = new Map();

/** Until this is done, the tab neither says nor hears anything. */
export async function makeKeyPair() {
  const { KeyPair } = await loadCiphers();
  pair ??= new KeyPair();
}

export const ownTab = () => pair?.publicHalf ?? "";

/** @param {KeyPair} ours @param {string} tab */
function keyFor(ours, tab) {
  const key = keys.get(tab) ?? ours.keyWith(tab);
  keys.set(tab, key);
  return key;
}

/** @param {string[]} users @param {object} message */
function send(users, message) {
  // socket.io would keep it for the next connection, when it is no longer true.
  if (pair && socketIsUp()) sendTo(users, { from: pair.publicHalf, ...message });
}

/** @param {string[]} users @param {Plain} plain */
export const tell = (users, plain) => send(users, { plain });

/** @param {Address} address @param {Secret} secret */
export function confide({ user, tab }, secret) {
  const bytes = new TextEncoder().encode(JSON.stringify(secret));
  if (pair) send([user], { tab, sealed: keyFor(pair, tab).seal(bytes) });
}

/** @param {KeyPair} ours @param {any} message @returns {Secret | undefined} */
function unseal(ours, { from, tab, sealed }) {
  if (tab !== ours.publicHalf) return undefined;
  return JSON.parse(new TextDecoder().decode(keyFor(ours, from).open(sealed)));
}

/** A player's browser is never heard. @param {(message: Plain | Secret, sender: Address) => void} callback */
export function onMessage(callback) {
  onSocket((data, user) => {
    if (!pair || !isGM(user) || typeof data?.from !== "string") return;
    const message = data.plain ?? unseal(pair, data);
    if (message) callback(message, { user, tab: data.from });
  });
}
