// The one volume that a host writes its saves into. Each save is one write, so it is stored whole or not at all.
//
// Foundry cannot refuse a write from a host that has been replaced. So a new host first moves what the earlier
// journal holds into the archive, and deletes it. A save that was delayed then has nowhere to land.
import { historyPack } from "../foundry/history-pack.mjs";
import { Archive, newSlot } from "./archive.mjs";
import { ChangingEntry } from "./entries.mjs";
import { isFinishedCommand, nameOf } from "./records.mjs";
import { checkTally, lowerTally } from "./tally.mjs";
import { sealVersion1 } from "./version-1.mjs";

/** @import { Entries } from "../foundry/history-pack.mjs" */
/** @import { HistoryRecord, Label } from "./records.mjs" */
/**
 * @typedef {object} Save
 * @property {HistoryRecord[]} records
 * @property {[Label["kind"], string][]} deleted
 * @property {[Label["kind"], string, number][]} [unread] With their stamps, copies of `records` that Python rejected.
 */

// Foundry's server rewrites the whole document at each save, so it is kept small.
export const FULL = { entries: 100, characters: 500_000 };

/** Leaves one listed copy of each record, and no journal. @param {Archive} archive */
async function emptyJournals(archive) {
  const { catalogue, journals, signal } = archive;
  await archive.verify(catalogue.superseded);
  await archive.add(
    catalogue.newest.flatMap(({ record }) => (record && !isFinishedCommand(record) ? record : [])),
  );
  const spare = [...catalogue.superseded, ...catalogue.newest.filter((copy) => copy.record)];
  await archive.remove(spare.filter((copy) => !journals.has(copy.volume)));
  const unopened = Object.assign({}, ...journals.values());
  if (Object.keys(unopened).length) await archive.create({}, unopened);
  signal.throwIfAborted();
  await historyPack.delete([...journals.keys()]);
  for (const copy of spare) catalogue.forget(copy);
  journals.clear();
}

export class Journal {
  #id;
  /** By record's name. @type {Map<string, {slot: string, entry: ChangingEntry}>} */
  #held = new Map();
  /** It is being emptied. If that fails, only reading everything again tells how far it got. */
  #isClosed = false;

  /** @param {Archive} archive @param {string} id */
  constructor(archive, id) {
    this.archive = archive;
    this.#id = id;
  }

  /**
   * Only for the tab whose claim is on record. It can be cut short anywhere, and done again.
   * @param {AbortSignal} signal It is aborted when another tab claims.
   */
  static async takeOver(signal) {
    const found = await Journal.#readAll(signal);
    await checkTally(found.journal.archive);
    return found;
  }

  /** @param {AbortSignal} signal */
  static async #readAll(signal) {
    await sealVersion1(signal);
    const archive = new Archive(signal);
    const labels = await archive.read();
    const commands = await archive.fetch(({ kind }) => kind === "command");
    await emptyJournals(archive);
    await archive.joinSmallVolumes();
    const journal = await Journal.#begin(archive);
    const listed = labels.filter(({ kind }) => kind !== "command");
    return { journal, labels: listed.map((label) => ({ ...label, state: undefined })), commands };
  }

  /** @param {Archive} archive */
  static async #begin(archive) {
    return new Journal(archive, await archive.create({ journal: true }, {}));
  }

  /** Follows each save and fetch. After a failure it may be called again. @returns {Promise<Journal>} The one to go on with. */
  async tend() {
    const { archive } = this;
    if (this.#isClosed || archive.isInDoubt) {
      if (!this.#isClosed) await this.#write({}); // This puts the journal back if it has gone.
      this.#isClosed = true;
      // What has gone is counted after the next save, which puts back all that Python still has.
      return (await Journal.#readAll(archive.signal)).journal;
    }
    await checkTally(archive);
    if (!this.#isFull) return this;
    this.#isClosed = true;
    await archive.readJournal(this.#id);
    await emptyJournals(archive);
    return Journal.#begin(archive);
  }

  get #isFull() {
    const pieces = [...this.#held.values()].flatMap(({ entry }) => Object.values(entry.sealed));
    const characters = pieces.reduce((sum, piece) => sum + piece.length, 0);
    return this.#held.size > FULL.entries || characters > FULL.characters;
  }

  /** After a failure it may be called again with the same save. @param {Save} save */
  async save({ records, deleted, unread = [] }) {
    const { catalogue } = this.archive;
    const rejected = new Set(unread.map(String));
    for (const copy of records.flatMap((record) => catalogue.copiesOf(record))) {
      if (!rejected.has(String([copy.kind, copy.id, copy.changed]))) continue;
      await this.archive.setAside(copy);
      if (copy.volume === this.#id) this.#held.delete(nameOf(copy));
    }
    const unwanted = new Set(deleted.map(String));
    const leaving = unwanted.size
      ? catalogue.newest.filter(({ kind, id }) => unwanted.has(String([kind, id])))
      : [];
    await lowerTally(leaving);
    const gone = leaving.flatMap((copy) => catalogue.copiesOf(copy));
    // Older copies go first, or one of them would count again if this tab closed now.
    await this.archive.remove(gone.filter((copy) => copy.volume !== this.#id));
    const ours = gone.filter((copy) => copy.volume === this.#id);
    const changes = await Promise.all(records.map((record) => this.#change(record)));
    await this.#write({
      put: Object.fromEntries(changes.map(({ slot, pieces }) => [slot, pieces])),
      remove: ours.map(({ slot }) => slot),
    });

    for (const copy of ours) {
      catalogue.forget(copy);
      this.#held.delete(nameOf(copy));
    }
    for (const { record, slot, stored } of changes) {
      stored();
      catalogue.add(record, this.#id, slot);
    }
  }

  /** @param {HistoryRecord} record */
  async #change(record) {
    const held = this.#held.get(nameOf(record)) ?? { slot: newSlot(), entry: new ChangingEntry() };
    this.#held.set(nameOf(record), held);
    return { record, slot: held.slot, ...(await held.entry.change(record)) };
  }

  /** @param {{put?: Entries, remove?: string[]}} change */
  async #write(change) {
    this.archive.signal.throwIfAborted();
    if (await historyPack.update(this.#id, change)) return;
    // A GM has deleted the document, and perhaps others.
    this.archive.isInDoubt = true;
    const entries = [...this.#held.values()].map(({ slot, entry }) => [slot, entry.sealed]);
    await this.archive.create({ journal: true }, Object.fromEntries(entries), this.#id);
    if (!(await historyPack.update(this.#id, change))) throw new Error("The journal keeps being deleted.");
  }
}
