// foundry-vtt-types common/abstract/document and client/documents/abstract/client-document
import { Collection } from "../core/collection.mjs";
import { CONST } from "../core/constants.mjs";
import { boot, classes, game, switches } from "../core/state.mjs";
import { sternClass } from "../core/stern.mjs";
import { deepClone, diffObject, duplicate, expandObject, getProperty, mergeObject } from "../core/utils.mjs";
import * as backend from "./backend.mjs";

const LEVELS = CONST.DOCUMENT_OWNERSHIP_LEVELS;

function checkScope(scope) {
  const known = ["core", "world", game.system.id].includes(scope) || game.modules.get(scope)?.active;
  if (switches.flag_scope_checked && !known)
    throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}

export class Document {
  /** With `stored`, the data is the live source, shared with the parent's. */
  constructor(data = {}, { parent = null, stored = false, token = null, pack = null } = {}) {
    const hidden = (value) => ({ value, writable: true });
    const source = stored ? data : this.constructor._clean(data);
    Object.defineProperties(this, {
      parent: hidden(parent ?? token),
      _source: hidden(source),
      pack: hidden(pack),
    });
    for (const field of Object.values(this._embedded))
      Object.defineProperty(this, field, hidden(new Collection()));
    if (!stored) this.reset();
  }

  static _clean(data) {
    const source = mergeObject({ _id: null, ...deepClone(boot.fields[this.documentName]) }, duplicate(data));
    for (const [kind, field] of Object.entries(boot.embedded[this.documentName] ?? {})) {
      source[field] = (source[field] ?? []).map((entry) => classes[kind]._clean(entry));
    }
    return source;
  }

  static get implementation() {
    return classes[this.documentName];
  }
  static get database() {
    return backend.database;
  }
  static createDocuments(data, options = {}) {
    return backend.create(this.implementation, data, options);
  }
  static updateDocuments(updates, options = {}) {
    return backend.update(this.implementation, updates, options);
  }
  static deleteDocuments(ids, options = {}) {
    return backend.remove(this.implementation, ids, options);
  }

  static async create(data, options) {
    const created = await this.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }

  get _embedded() {
    return boot.embedded[this.documentName] ?? {};
  }
  get _whereabouts() {
    return { parent: this.parent, pack: this.pack };
  }
  get documentName() {
    return this.constructor.documentName;
  }
  get id() {
    return this._source._id;
  }
  get uuid() {
    if (this.pack) return game.packs.get(this.pack).getUuid(this.id);
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
  }
  get isEmbedded() {
    return Boolean(this.parent);
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get visible() {
    return this.testUserPermission(game.user, "LIMITED");
  }
  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  /** Rebuild the prepared data from the source. Embedded documents keep their identity. */
  reset() {
    this._initialize();
    this.prepareData();
  }

  _initialize() {
    for (const key of ["_id", ...Object.keys(boot.fields[this.documentName])]) {
      if (!this.constructor._computed.includes(key)) this[key] = deepClone(this._source[key]);
    }
    for (const [kind, field] of Object.entries(this._embedded)) {
      const before = new Map(this[field].entries());
      this[field].clear();
      for (const [index, source] of this._source[field].entries()) {
        const child = before.get(source._id) ?? new classes[kind](source, { parent: this, stored: true });
        child._source = source;
        child._initialize();
        this[field].set(source._id ?? index, child);
      }
    }
  }

  /** Stored fields that a subclass exposes through a getter instead. */
  static _computed = [];

  /** Further stored changes that an update brings with it. */
  static _consequences() {
    return {};
  }

  /** Further writes that follow from one that this page made. */
  static async _afterOwnWrite() {}

  prepareData() {
    for (const field of Object.values(this._embedded)) this[field].forEach((child) => child.prepareData());
  }

  toObject() {
    return deepClone(this._source);
  }
  toJSON() {
    return this.toObject();
  }
  toDragData() {
    return { type: this.documentName, uuid: this.uuid };
  }

  updateSource(changes) {
    const difference = diffObject(this._source, expandObject(duplicate(changes)));
    mergeObject(this._source, difference, { performDeletions: true });
    this.reset();
    return difference;
  }

  clone(changes = {}, { keepId = false, save = false, parent = this.parent } = {}) {
    const source = this.toObject();
    changes = duplicate(changes);
    for (const field of switches.clone_replaces_embedded ? [] : Object.values(this._embedded)) {
      const byId = new Map(source[field].map((entry) => [entry._id, entry]));
      for (const entry of changes[field] ?? [])
        byId.set(entry._id, mergeObject(byId.get(entry._id) ?? {}, entry));
      changes[field] = [...byId.values()];
    }
    mergeObject(source, changes, { performDeletions: true });
    if (!keepId) source._id = null;
    return save
      ? this.constructor.create(source, { parent, keepId })
      : new this.constructor(source, { parent });
  }

  async update(changes, options = {}) {
    const updates = [{ ...changes, _id: this.id }];
    return (await this.constructor.updateDocuments(updates, { ...options, ...this._whereabouts }))[0];
  }

  async delete(options = {}) {
    return (await this.constructor.deleteDocuments([this.id], { ...options, ...this._whereabouts }))[0];
  }

  getEmbeddedCollection(kind) {
    if (!this._embedded[kind]) throw new Error(`${kind} is not embedded in ${this.documentName}`);
    return this[this._embedded[kind]];
  }

  getEmbeddedDocument(kind, id, options) {
    return this.getEmbeddedCollection(kind).get(id, options);
  }
  createEmbeddedDocuments(kind, data, options) {
    return classes[kind].createDocuments(data, { ...options, parent: this });
  }
  updateEmbeddedDocuments(kind, data, options) {
    return classes[kind].updateDocuments(data, { ...options, parent: this });
  }
  deleteEmbeddedDocuments(kind, ids, options) {
    return classes[kind].deleteDocuments(ids, { ...options, parent: this });
  }

  getFlag(scope, key) {
    checkScope(scope);
    return getProperty(this.flags, `${scope}.${key}`);
  }

  async setFlag(scope, key, value) {
    checkScope(scope);
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  async unsetFlag(scope, key) {
    checkScope(scope);
    return this.update({ [`flags.${scope}.${key}`.replace(/[^.]+$/, "-=$&")]: null });
  }

  getUserLevel(user = game.user) {
    if (this.parent && this.documentName !== "Actor") return this.parent.getUserLevel(user);
    const { ownership = {} } = this._source;
    return ownership[user.id] ?? ownership.default ?? LEVELS.NONE;
  }

  testUserPermission(user, permission, { exact = false } = {}) {
    const wanted = LEVELS[permission] ?? permission;
    const level = user.isGM ? LEVELS.OWNER : this.getUserLevel(user);
    return exact ? level === wanted : level >= wanted;
  }
}
sternClass(Document, ["applyMode"]);
