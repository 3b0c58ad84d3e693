// The keys of this world's history. They are kept in the key folder and in this browser.
//
// A GM who lacks the key makes another, so that the game goes on. Once a tab holds both, the world's `keyring`
// setting lists all of the keys under each of them. Any one recovery code then opens everything.
import { historyPack } from "../foundry/history-pack.mjs";
import { keepInKeyFolder, readKeyFolder } from "../foundry/key-folder.mjs";
import { setSetting, setting } from "../foundry/settings.mjs";
import { Signal } from "../foundry/signal.mjs";
import { isCode, newCode } from "./codes.mjs";
import { pack, unpack } from "./bytes.mjs";

/** @import { Key } from "./ciphers.mjs" */

const SPACE = 0x20; // JSON may end with any number of them

export const loadCiphers = () => import("./ciphers.mjs");

/** @param {unknown} sealed */
const keyNameOf = (sealed) => String(sealed).split(".", 1)[0];

/** By key's name. @returns {Record<string, string>} */
const worldsRing = () => setting("keyring");

class Keyring {
  /** Fires when a key has turned up. */
  grown = new Signal();
  /** Whether the key folder has every key that this tab holds. */
  inFolder = false;

  /** By name. The first seals. @type {Map<string, {code: string, key: Key}>} */
  #held = new Map();
  /** @type {string[]} */
  #foldersCodes = [];
  /** The names that the volumes give, in case the setting has been damaged. @type {string[]} */
  #packsNames = [];
  /** @type {Promise<unknown>} */
  #work = Promise.resolve();

  get codes() {
    return [...this.#held.values()].map(({ code }) => code);
  }

  get names() {
    return [...this.#held.keys()];
  }

  /** The names of all the keys that this world has had, held or not. */
  get worldsNames() {
    return [...new Set([...this.names, ...Object.keys(worldsRing()), ...this.#packsNames])];
  }

  get isInUse() {
    return this.worldsNames.length > 0;
  }

  /** Looks for keys in the folder and in this browser. */
  gather() {
    return this.#inTurn(async () => {
      const [{ names, isPrivate }, packsNames] = await Promise.all([
        readKeyFolder(),
        historyPack.readKeyNames().catch(() => []),
      ]);
      this.#packsNames = [...new Set(packsNames)];
      this.#foldersCodes = isPrivate ? names : [];
      await this.#take([...names, ...this.worldsNames.map((name) => setting("keys")[name])]);
    });
  }

  /** Makes a key if this tab has none. */
  ensure() {
    return this.#inTurn(() => this.#take(this.#held.size ? [] : [newCode()]));
  }

  /** @param {unknown[]} codes From another GM's tab. */
  add(codes) {
    return this.#inTurn(() => this.#take(codes));
  }

  /** @param {string} code @returns {Promise<boolean>} False if it is no key of this world's. */
  async recover(code) {
    const { Key } = await loadCiphers();
    if (!this.worldsNames.includes(Key.fromCode(code).name)) return false;
    await this.add([code]);
    return true;
  }

  /** @param {unknown} value */
  async seal(value) {
    return this.#sealingKey.seal(await pack(value));
  }

  /**
   * For a value so small that its length would give it away. It is not compressed.
   * @param {unknown} value
   * @param {number} length In bytes. It throws if the value's JSON is longer.
   */
  sealPadded(value, length) {
    const bytes = new Uint8Array(length).fill(SPACE);
    bytes.set(new TextEncoder().encode(JSON.stringify(value)));
    return this.#sealingKey.seal(bytes);
  }

  /** @param {string} sealed @returns {any} Undefined if it is damaged, or its key is missing. */
  openPadded(sealed) {
    try {
      const key = this.#held.get(keyNameOf(sealed))?.key;
      return key && JSON.parse(new TextDecoder().decode(key.open(sealed)));
    } catch {
      return undefined;
    }
  }

  get #sealingKey() {
    const [first] = this.#held.values();
    if (!first) throw new Error("Nothing is saved without a key.");
    return first.key;
  }

  /** @param {unknown} sealed @returns {Promise<any>} Undefined if it is damaged, or its key is missing. */
  async open(sealed) {
    try {
      const key = this.#held.get(keyNameOf(sealed))?.key;
      return key && (await unpack(key.open(String(sealed))));
    } catch {
      return undefined;
    }
  }

  /** @param {unknown} sealed */
  lacksKeyFor(sealed) {
    return !this.#held.has(keyNameOf(sealed)) && this.worldsNames.includes(keyNameOf(sealed));
  }

  /** @param {() => Promise<void>} step */
  #inTurn(step) {
    const done = this.#work.then(step);
    this.#work = done.catch(() => {});
    return done;
  }

  /** @param {unknown[]} codes */
  async #take(codes) {
    const { Key } = await loadCiphers();
    const before = this.#held.size;
    const waiting = new Set(codes);
    for (const code of waiting) {
      if (!isCode(code) || this.codes.includes(code)) continue;
      const key = Key.fromCode(code);
      this.#held.set(key.name, { code, key });
      for (const other of (await this.open(worldsRing()[key.name])) ?? []) waiting.add(other);
    }
    if (this.#held.size) await this.#keep();
    if (this.#held.size > before) this.grown.emit();
  }

  /** Writes each of the three places that lacks something. */
  async #keep() {
    const { codes, names } = this;
    if (names.some((name) => !setting("keys")[name])) {
      const ours = Object.fromEntries(names.map((name, index) => [name, codes[index]]));
      // The browser's storage may be full. The folder or the recovery code still has the key.
      await setSetting("keys", { ...setting("keys"), ...ours }).catch(() => {});
    }
    this.inFolder =
      codes.every((code) => this.#foldersCodes.includes(code)) || (await keepInKeyFolder(codes));
    if (this.inFolder) this.#foldersCodes = codes;

    const listed = await Promise.all(names.map((name) => this.open(worldsRing()[name])));
    if (listed.every((each) => each?.length >= codes.length)) return;
    const packed = await pack(codes);
    const rings = [...this.#held].map(([name, { key }]) => [name, key.seal(packed)]);
    // A role that may not change settings cannot host either, and is told so then.
    await setSetting("keyring", { ...worldsRing(), ...Object.fromEntries(rings) }).catch(() => {});
  }
}

export const keyring = new Keyring();
