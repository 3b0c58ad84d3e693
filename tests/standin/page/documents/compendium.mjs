// foundry-vtt-types client/documents/collections/compendium-collection and client/documents/journal-entry.
// Other pages hear of a new pack (foundryvtt issue 9649). The cache can expire under a writer (issue 5968).
import { sheetOf } from "../apps/sheet.mjs";
import { Collection } from "../core/collection.mjs";
import { classes, game, ui } from "../core/state.mjs";
import { stern } from "../core/stern.mjs";
import { mergeObject } from "../core/utils.mjs";
import { dispatch } from "./backend.mjs";
import { Document } from "./document.mjs";

const INDEX_FIELDS = ["_id", "name", "sort", "folder"];

export class JournalEntry extends Document {
  static documentName = "JournalEntry";

  get sheet() {
    return sheetOf(this);
  }
}

export class JournalEntryPage extends Document {
  static documentName = "JournalEntryPage";
}

export class CompendiumCollection extends Collection {
  static CONFIG_SETTING = "compendiumConfiguration";

  #indexedFields = new Set(INDEX_FIELDS);
  index = new Collection();

  constructor({ index, ...metadata }) {
    super();
    this.metadata = stern("CompendiumCollection#metadata", metadata);
    for (const entry of index) this.#index(entry);
  }

  static async createCompendium(metadata, options = {}) {
    if (!game.user.isGM) return ui.notifications.error("Only a GM may create a compendium pack");
    const { result } = await dispatch("manageCompendium", { action: "create", data: metadata, options });
    return addPack(result);
  }

  get collection() {
    return this.metadata.id;
  }
  get documentName() {
    return this.metadata.type;
  }
  get documentClass() {
    return classes[this.documentName];
  }
  get title() {
    return this.metadata.label;
  }
  get indexFields() {
    return new Set(INDEX_FIELDS);
  }
  get config() {
    return game.settings.get("core", CompendiumCollection.CONFIG_SETTING)[this.collection] ?? {};
  }
  /** A world's own pack starts unlocked. */
  get locked() {
    return this.config.locked ?? false;
  }
  get ownership() {
    return this.config.ownership ?? this.metadata.ownership;
  }

  async configure(configuration = {}) {
    const all = game.settings.get("core", CompendiumCollection.CONFIG_SETTING);
    all[this.collection] = { ...this.config, ...configuration };
    await game.settings.set("core", CompendiumCollection.CONFIG_SETTING, all);
  }

  async deleteCompendium() {
    await dispatch("manageCompendium", { action: "delete", data: this.metadata.name });
    game.packs.delete(this.collection);
    return this;
  }

  getUuid(id) {
    return `Compendium.${this.collection}.${this.documentName}.${id}`;
  }

  #index(entry) {
    const known = this.index.get(entry._id) ?? { uuid: this.getUuid(entry._id) };
    this.index.set(entry._id, mergeObject(known, entry));
  }

  /** The types do not say that this refreshes fields which `getIndex` added, so it does not. */
  indexDocument(document) {
    this.#index(Object.fromEntries(INDEX_FIELDS.map((field) => [field, document._source[field]])));
  }

  set(id, document) {
    this.indexDocument(document);
    super.set(id, document);
  }

  delete(id) {
    this.index.delete(id);
    return super.delete(id);
  }

  /** The server is asked only for a field that this page has not asked for before. */
  async getIndex({ fields = [] } = {}) {
    const wanted = new Set([...INDEX_FIELDS, ...fields]);
    if (wanted.isSubsetOf(this.#indexedFields)) return this.index;
    for (const entry of await this.#read({ query: {}, index: true, indexFields: [...wanted] }))
      this.#index(entry);
    this.#indexedFields = wanted;
    return this.index;
  }

  async getDocument(id) {
    if (!id) return undefined;
    return this.get(id) ?? (await this.getDocuments({ _id: id }))[0] ?? null;
  }

  /** The server is always asked, but a document that is cached stays as it is. */
  async getDocuments(query = {}) {
    const documents = await this.#read({ query });
    for (const document of documents) if (!this.has(document.id)) this.set(document.id, document);
    return documents.map(({ id }) => this.get(id));
  }

  #read(operation) {
    const cls = this.documentClass;
    return cls.database.get(cls, { ...operation, pack: this.collection }, game.user);
  }
}

export function addPack(metadata) {
  const pack = new CompendiumCollection(metadata);
  game.packs.set(pack.collection, pack);
  return pack;
}

export function onManageCompendium({ request, result }) {
  if (request.action === "create") addPack(result);
  else game.packs.delete(result);
}
