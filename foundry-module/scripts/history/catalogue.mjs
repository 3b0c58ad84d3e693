// Where each record's copies are.
import { nameOf, newestFirst } from "./records.mjs";

/** @import { HistoryRecord, Label } from "./records.mjs" */

/**
 * A copy has its `record` if its volume has no contents, and so was read whole. It has only two of its columns.
 * @typedef {Label & {volume: string, slot: string, record?: HistoryRecord}} Copy
 */

export class Catalogue {
  /** By name. @type {Map<string, Copy[]>} */
  #copies = new Map();

  /** By volume's id. @type {Map<string, number>} */
  numbers = new Map();

  /** @param {Label} label @param {string} volume @param {string} slot @param {HistoryRecord} [record] */
  add({ kind, id, combat, version, changed, columns: given }, volume, slot, record) {
    const columns = { origins: given?.origins, on_record: given?.on_record };
    const copy = { kind, id, combat, version, changed, columns, volume, slot, record };
    const others = this.copiesOf(copy).filter((each) => each.volume !== volume || each.slot !== slot);
    const sorted = [...others, copy].sort((a, b) => newestFirst(a, b) || this.#keptFirst(a, b));
    this.#copies.set(nameOf(copy), sorted);
  }

  /**
   * Of two copies that are the same, a listed one is kept, and then the later volume's. Every host must choose
   * alike, or one host's delayed write could remove the copy that the next has kept.
   * @param {Copy} a
   * @param {Copy} b
   */
  #keptFirst(a, b) {
    const numberOf = (/** @type {Copy} */ { volume }) => this.numbers.get(volume) ?? 0;
    return (
      +Boolean(a.record) - +Boolean(b.record) || numberOf(b) - numberOf(a) || (a.volume < b.volume ? -1 : 1)
    );
  }

  /** @param {Copy} copy */
  forget(copy) {
    const others = this.copiesOf(copy).filter((each) => each !== copy);
    if (others.length) this.#copies.set(nameOf(copy), others);
    else this.#copies.delete(nameOf(copy));
  }

  /** Newest first. @param {Label} record */
  copiesOf(record) {
    return this.#copies.get(nameOf(record)) ?? [];
  }

  /** One for each record. */
  get newest() {
    return [...this.#copies.values()].map(([first]) => first);
  }

  /** All the others. */
  get superseded() {
    return [...this.#copies.values()].flatMap((copies) => copies.slice(1));
  }
}
