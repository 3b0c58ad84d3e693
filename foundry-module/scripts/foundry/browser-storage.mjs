// Short lists that outlast a reload of the page, for this user in this world.
import { MODULE_ID } from "./id.mjs";
import { me, worldIdentity } from "./world.mjs";

const MOST_KEPT = 50;

/** @template T */
export class Kept {
  #storage;
  #name;

  /** @param {Storage} storage @param {string} name */
  constructor(storage, name) {
    this.#storage = storage;
    this.#name = name;
  }

  get #key() {
    return `${MODULE_ID}.${this.#name}.${worldIdentity().folder}.${me().id}`;
  }

  /** Oldest first. @returns {[string, T][]} */
  entries() {
    return JSON.parse(this.#storage.getItem(this.#key) ?? "[]");
  }

  /** @param {string} id */
  get(id) {
    return new Map(this.entries()).get(id);
  }

  /** @param {string} id @param {T} value */
  set(id, value) {
    this.#save([...this.#without(id), [id, value]]);
  }

  /** @param {string} id */
  delete(id) {
    this.#save(this.#without(id));
  }

  /** @param {string} id */
  #without(id) {
    return this.entries().filter(([other]) => other !== id);
  }

  /** @param {[string, T][]} entries */
  #save(entries) {
    this.#storage.setItem(this.#key, JSON.stringify(entries.slice(-MOST_KEPT)));
  }
}
