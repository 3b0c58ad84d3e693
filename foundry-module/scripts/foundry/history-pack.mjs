// The world compendium that holds the history. Foundry sends a browser only its index until more is asked for.
// Each volume is a JournalEntry whose flags hold sealed text. Any player may read them, and none can open them.
import { deletion } from "./generation.mjs";
import { MODULE_ID } from "./id.mjs";

/**
 * @typedef {object} Cover
 * @property {string | null} [contents] The labels of its entries, sealed. A volume that has none is read whole.
 * @property {number} [number] It is higher than that of each volume that its writer knew.
 * @property {string[]} [keys] The names of the keys that the world had when it was written.
 * @property {number} [size] How many entries it has.
 * @property {boolean} [small] It is to be joined with other small ones.
 * @property {true} [journal] A host writes each save into it.
 */
/** @typedef {string | Record<string, string>} Entry A sealed record, whole or in pieces. An update merges pieces. */
/** @typedef {Record<string, Entry>} Entries By slot. */

const FLAGS = `flags.${MODULE_ID}`;
const VOLUME_NAME = "Sealed retreats";
const HIDDEN = { PLAYER: "NONE", TRUSTED: "NONE", ASSISTANT: "OWNER" };

// The typings know the flags of no pack that is made at run time.
const Volume = () => /** @type {any} */ (JournalEntry);

export class HistoryPack {
  #name;
  #id;
  #hidden;

  /** @param {string} name @param {{hidden: boolean}} options Whether to keep it out of the players' sidebar. */
  constructor(name, { hidden }) {
    this.#hidden = hidden;
    this.#name = name;
    this.#id = `world.${name}`;
  }

  /** @returns {any} */
  get #pack() {
    return game.packs.get(this.#id);
  }

  /** Asks the server, since Foundry does not keep a page's copy up to date. @param {object} operation @returns {Promise<any[]>} */
  async #read(operation) {
    if (!this.#pack) return [];
    return Volume().database.get(Volume(), { query: {}, ...operation, pack: this.#id }, game.user);
  }

  async #makeWritable() {
    if (!this.#pack) {
      const metadata = { name: this.#name, label: "Fight or Flight" };
      await foundry.documents.collections.CompendiumCollection.createCompendium({
        type: "JournalEntry",
        ...metadata,
      });
      if (this.#hidden) await this.#pack.configure({ ownership: HIDDEN });
    }
    if (this.#pack.locked) await this.#pack.configure({ locked: false });
  }

  /** Entries that a GM has put into the pack are left out. @returns {Promise<(Cover & {id: string})[]>} */
  async readCovers() {
    const index = await this.#read({ index: true, indexFields: ["_id", "name", `${FLAGS}.cover`] });
    return index
      .filter((entry) => entry.name === VOLUME_NAME || entry.flags?.[MODULE_ID])
      .map((entry) => ({ ...entry.flags?.[MODULE_ID]?.cover, id: entry._id }));
  }

  /** @returns {Promise<string[]>} */
  async readKeyNames() {
    const index = await this.#read({ index: true, indexFields: ["_id", `${FLAGS}.cover.keys`] });
    return index.flatMap((entry) => entry.flags?.[MODULE_ID]?.cover?.keys ?? []).map(String);
  }

  /** @param {string[]} ids @returns {Promise<Map<string, Entries>>} */
  async readEntries(ids) {
    const found = ids.length ? await this.#read({ query: { _id__in: ids } }) : [];
    return new Map(found.map((volume) => [volume.id, { ...volume.flags[MODULE_ID]?.entries }]));
  }

  /** @param {Cover} cover @param {Entries} entries @returns {Promise<string>} The volume's id. */
  async create(cover, entries, id = foundry.utils.randomID()) {
    await this.#makeWritable();
    const data = { _id: id, name: VOLUME_NAME, flags: { [MODULE_ID]: { cover, entries } } };
    const [volume] = await Volume().createDocuments([data], { pack: this.#id, keepId: true });
    return volume.id;
  }

  /**
   * One write, so it is stored whole or not at all.
   * @param {string} id
   * @param {{put?: Entries, remove?: string[], cover?: Cover}} change
   * @returns {Promise<boolean>} False if the volume has gone.
   */
  async update(id, { put = {}, remove = [], cover }) {
    if (!(await this.#pack?.getDocument(id))) return false;
    await this.#makeWritable();
    const update = Object.assign(
      { _id: id, ...(cover && { [`${FLAGS}.cover`]: cover }) },
      // An update that changes nothing might not be sent, and it is the round trip that shows who still hosts.
      { [`${FLAGS}.write`]: foundry.utils.randomID(8) },
      ...Object.entries(put).map(([slot, text]) => ({ [`${FLAGS}.entries.${slot}`]: text })),
      ...remove.map((slot) => deletion(`${FLAGS}.entries`, slot)),
    );
    // This page's copy may be out of date, so Foundry must not leave out what it takes to be unchanged.
    const updated = await Volume().updateDocuments([update], { pack: this.#id, diff: false });
    if (!updated.length) throw new Error("Another module stopped the save.");
    return true;
  }

  /** @param {string[]} ids */
  async delete(ids) {
    if (!ids.length) return;
    await this.#makeWritable();
    /** @type {{id: string}[]} */
    const found = await this.#pack.getDocuments({ _id__in: ids });
    await Volume().deleteDocuments(
      found.map(({ id }) => id),
      { pack: this.#id },
    );
  }

  async deletePack() {
    await this.#pack?.deleteCompendium();
  }
}

export const historyPack = new HistoryPack(`${MODULE_ID}-history`, { hidden: true });
