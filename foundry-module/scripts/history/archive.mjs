// The history as it is saved with the world (docs/reference/built-in.md).
//
// It is a set of volumes, whose entries are sealed one by one. A newer copy of a record goes into a new volume,
// and the newest copy that opens is the one that counts. An entry that does not open is never removed.
// Its volume loses its list of contents, so the next host reads it whole and moves the other records out.
import { historyPack } from "../foundry/history-pack.mjs";
import { Catalogue } from "./catalogue.mjs";
import { isLocked, openEntry } from "./entries.mjs";
import { keyring } from "./keyring.mjs";
import { areFew, inBatches, nameOf, newestFirst } from "./records.mjs";

/** @import { Cover, Entries, Entry } from "../foundry/history-pack.mjs" */
/** @import { Copy } from "./catalogue.mjs" */
/** @import { HistoryRecord, Label } from "./records.mjs" */
/** @typedef {{locked: number, damaged: number}} Unreadable How many entries wait for their key, and how many no key opens. */

// Each game night leaves a small volume, and every player's log-in lists every volume.
const MOST_SMALL_VOLUMES = 25;
const UNLISTED = { contents: null };

export const newSlot = () => foundry.utils.randomID(8);

/** @param {Map<string, HistoryRecord>} records By slot. @returns {Promise<Entries>} */
async function sealEntries(records) {
  const sealing = [...records].map(async ([slot, record]) => [slot, await keyring.seal(record)]);
  return Object.fromEntries(await Promise.all(sealing));
}

/** @param {Entries} entries */
async function openEntries(entries) {
  /** @type {Map<string, HistoryRecord>} */
  const records = new Map();
  /** @type {Entries} */
  const unopened = {};
  for (const [slot, sealed] of Object.entries(entries)) {
    const record = await openEntry(sealed);
    if (record) records.set(slot, record);
    else unopened[slot] = sealed;
  }
  return { records, unopened };
}

/** @param {Map<string, HistoryRecord>} records By slot. @returns {Promise<Cover>} */
async function coverFor(records) {
  const labels = [...records].map(([slot, record]) => ({ ...record, state: undefined, slot }));
  return { contents: await keyring.seal(labels), size: records.size, small: areFew([...records.values()]) };
}

export class Archive {
  catalogue = new Catalogue();
  /** @type {Unreadable} */
  unreadable = { locked: 0, damaged: 0 };
  /** The journals that were found, each with the entries that did not open. @type {Map<string, Entries>} */
  journals = new Map();
  /** A volume has gone, so others may have too. */
  isInDoubt = false;

  /** @type {Set<string>} */
  #small = new Set();

  /** @param {AbortSignal} signal Once it is aborted, no write is begun. */
  constructor(signal) {
    this.signal = signal;
  }

  /**
   * Reads each volume's contents. One that has none, such as a journal, is read whole.
   * @returns {Promise<Label[]>} The newest of each record.
   */
  async read() {
    const covers = await historyPack.readCovers();
    const contents = await Promise.all(covers.map((cover) => keyring.open(cover.contents)));
    /** @type {Map<string, Label>} */
    const labels = new Map();
    /** @param {Label} label @param {string} volume @param {string} slot @param {HistoryRecord} [record] */
    const list = (label, volume, slot, record) => {
      this.catalogue.add(label, volume, slot, record);
      if (newestFirst(label, labels.get(nameOf(label)) ?? label) <= 0) labels.set(nameOf(label), label);
    };

    const unlisted = [];
    for (const [index, cover] of covers.entries()) {
      this.catalogue.numbers.set(cover.id, Number(cover.number) || 0);
      if (contents[index]) {
        for (const label of contents[index]) list(label, cover.id, label.slot);
        if (cover.small) this.#small.add(cover.id);
      } else if (keyring.lacksKeyFor(cover.contents)) this.unreadable.locked += Number(cover.size) || 0;
      else unlisted.push(cover);
    }
    for (const [id, entries] of await historyPack.readEntries(unlisted.map((cover) => cover.id))) {
      const { records, unopened } = await openEntries(entries);
      for (const [slot, record] of records) list(record, id, slot, record);
      for (const sealed of Object.values(unopened)) this.#count(sealed);
      if (unlisted.some((cover) => cover.id === id && cover.journal)) this.journals.set(id, unopened);
    }
    return [...labels.values()];
  }

  /** @param {(newest: Copy) => boolean} isWanted @returns {Promise<HistoryRecord[]>} */
  async fetch(isWanted) {
    const wanted = this.catalogue.newest.filter(isWanted).map((copy) => this.catalogue.copiesOf(copy));
    const ids = new Set(wanted.flat().flatMap((copy) => (copy.record ? [] : copy.volume)));
    const volumes = await this.#readEntries([...ids]);
    /** @type {Set<string>} */
    const spoiled = new Set();
    const firstThatOpens = async (/** @type {Copy[]} */ copies) => {
      for (const copy of copies) {
        const sealed = volumes.get(copy.volume)?.[copy.slot];
        const record = copy.record ?? (await openEntry(sealed));
        if (record) return [record];
        this.catalogue.forget(copy);
        if (!volumes.has(copy.volume)) continue;
        this.#count(sealed);
        spoiled.add(copy.volume);
      }
      return [];
    };
    const records = (await Promise.all(wanted.map(firstThatOpens))).flat();
    for (const id of spoiled) {
      this.signal.throwIfAborted();
      await historyPack.update(id, { cover: UNLISTED });
    }
    return records;
  }

  /**
   * Forgets the newest copies of these that do not open, so that no good copy is given up for one.
   * @param {Label[]} records
   */
  async verify(records) {
    const names = new Set(records.map(nameOf));
    if (names.size) await this.fetch((copy) => !copy.record && names.has(nameOf(copy)));
  }

  /** Puts into new volumes those that no volume lists yet, or lists only an older copy of. @param {HistoryRecord[]} records */
  async add(records) {
    const isNew = (/** @type {HistoryRecord} */ record) =>
      this.catalogue.copiesOf(record).every((copy) => copy.record || newestFirst(record, copy) < 0);
    await this.verify(records.filter((record) => !isNew(record)));
    await this.#write(records.filter(isNew));
  }

  async joinSmallVolumes() {
    if (this.#small.size < MOST_SMALL_VOLUMES) return;
    const copies = this.catalogue.newest.filter((copy) => this.#small.has(copy.volume));
    const names = new Set(copies.map(nameOf));
    await this.#write(await this.fetch((record) => names.has(nameOf(record))));
    await this.remove(copies);
  }

  /** @param {HistoryRecord[]} records */
  async #write(records) {
    for (const batch of inBatches(records)) {
      const bySlot = new Map(batch.map((record) => [newSlot(), record]));
      const id = await this.create(await coverFor(bySlot), await sealEntries(bySlot));
      for (const [slot, record] of bySlot) this.catalogue.add(record, id, slot);
    }
  }

  /** @param {Cover} cover @param {Entries} entries @param {string} [id] */
  async create(cover, entries, id) {
    const { numbers } = this.catalogue;
    const number = Math.max(0, ...numbers.values()) + 1;
    this.signal.throwIfAborted();
    const volume = await historyPack.create({ ...cover, number, keys: keyring.worldsNames }, entries, id);
    numbers.set(volume, number);
    return volume;
  }

  /** @param {(id: string) => boolean} isDone */
  forgetCommands(isDone) {
    const commands = this.catalogue.newest.filter(({ kind, id }) => kind === "command" && isDone(id));
    return this.remove(commands.flatMap((command) => this.catalogue.copiesOf(command)));
  }

  /** @param {Copy[]} copies None of them is in the journal of a host that is running. */
  async remove(copies) {
    for (const [id, unwanted] of Map.groupBy(copies, (copy) => copy.volume)) {
      const { records, unopened } = await openEntries((await this.#readEntries([id])).get(id) ?? {});
      const remove = unwanted.map((copy) => copy.slot).filter((slot) => records.delete(slot));
      const size = records.size + Object.keys(unopened).length;
      const isListed = size === records.size && !this.journals.has(id);
      const cover = isListed ? await coverFor(records) : UNLISTED;
      this.signal.throwIfAborted();
      await (size ? historyPack.update(id, { remove, cover }) : historyPack.delete([id]));
      for (const copy of unwanted) this.catalogue.forget(copy);
    }
  }

  /** From now on it is no record, so it is kept and counted like any other damaged entry. @param {Copy} copy */
  async setAside(copy) {
    const unread = (await this.#readEntries([copy.volume])).get(copy.volume)?.[copy.slot];
    const put = { [newSlot()]: await keyring.seal({ unread }) };
    this.signal.throwIfAborted();
    if (unread) await historyPack.update(copy.volume, { put, remove: [copy.slot], cover: UNLISTED });
    this.catalogue.forget(copy);
  }

  /** For the journal of this host, which is then emptied like an earlier host's. @param {string} id */
  async readJournal(id) {
    const { records, unopened } = await openEntries((await this.#readEntries([id])).get(id) ?? {});
    for (const [slot, record] of records) this.catalogue.add(record, id, slot, record);
    this.journals.set(id, unopened);
  }

  /** @param {string[]} ids */
  async #readEntries(ids) {
    const volumes = await historyPack.readEntries(ids);
    this.isInDoubt ||= volumes.size < ids.length;
    return volumes;
  }

  /** @param {Entry | undefined} entry */
  #count(entry) {
    this.unreadable[isLocked(entry) ? "locked" : "damaged"]++;
  }
}
