// foundry-vtt-types client/documents/active-effect
import { CONFIG, game, switches, v14 } from "../core/state.mjs";
import { Document } from "./document.mjs";

const CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

/** An effect's changes in either generation's shape, each with both a `mode` and a `type`. */
export function changesOf({ _source }) {
  const modeOf = (change) =>
    change.mode ?? CHANGE_TYPES.indexOf((change.type ?? "add").replace("subtract", "add"));
  return (_source.changes ?? _source.system.changes ?? []).map((change) => ({
    ...change,
    mode: modeOf(change),
    type: change.type ?? CHANGE_TYPES[modeOf(change)],
  }));
}

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";

  static async fromStatusEffect(statusId) {
    const status = Object.values(CONFIG.statusEffects).find(({ id }) => id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}"`);
    const { id, name, statuses = [], ...data } = status;
    return new this({ ...data, name: game.i18n.localize(name), statuses: [id, ...statuses] });
  }

  _initialize() {
    super._initialize();
    this.statuses = new Set(this._source.statuses);
    if (v14) this.changes = switches.legacy_changes_on_v14 ? changesOf(this) : undefined;
  }

  get isSuppressed() {
    return false;
  }
  get active() {
    return !this.disabled && !this.isSuppressed;
  }
  get target() {
    return this.parent?.documentName === "Item" && this.transfer ? this.parent.parent : this.parent;
  }

  get isTemporary() {
    const { seconds, rounds, turns, value } = this.duration;
    return Boolean(value || seconds || rounds || turns || this.statuses.size);
  }
}
