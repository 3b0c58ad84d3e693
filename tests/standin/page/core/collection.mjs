// foundry-vtt-types common/utils/collection: a Map that iterates over its values.
import { sternClass } from "./stern.mjs";

export class Collection {
  #entries;

  constructor(entries = []) {
    this.#entries = new Map(entries);
  }
  get size() {
    return this.#entries.size;
  }
  get contents() {
    return [...this];
  }
  [Symbol.iterator]() {
    return this.values();
  }
  keys() {
    return this.#entries.keys();
  }
  values() {
    return this.#entries.values();
  }
  entries() {
    return this.#entries.entries();
  }
  has(id) {
    return this.#entries.has(id);
  }
  set(id, value) {
    this.#entries.set(id, value);
  }
  delete(id) {
    return this.#entries.delete(id);
  }
  clear() {
    this.#entries.clear();
  }
  getName(name) {
    return this.find((entry) => entry.name === name);
  }
  find(test) {
    return this.contents.find(test);
  }
  filter(test) {
    return this.contents.filter(test);
  }
  some(test) {
    return this.contents.some(test);
  }
  map(fn) {
    return this.contents.map(fn);
  }
  forEach(fn) {
    this.contents.forEach(fn);
  }
  reduce(fn, initial) {
    return this.contents.reduce(fn, initial);
  }
  toJSON() {
    return this.contents;
  }

  get(id, { strict = false } = {}) {
    if (strict && !this.has(id)) throw new Error(`The key ${id} does not exist in the collection`);
    return this.#entries.get(id);
  }
}
sternClass(Collection);
