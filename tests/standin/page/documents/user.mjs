// foundry-vtt-types client/documents/{user,macro,setting}
import { CONST } from "../core/constants.mjs";
import { game, ui } from "../core/state.mjs";
import { notModelled } from "../core/stern.mjs";
import { Document } from "./document.mjs";

// common/constants, USER_PERMISSIONS: the lowest role that has each by default.
const DEFAULT_ROLES = {
  FILES_BROWSE: 2,
  FILES_UPLOAD: 3,
  MACRO_SCRIPT: 1,
  MANUAL_ROLLS: 2,
  QUERY_USER: 1,
  SETTINGS_MODIFY: 3,
};
const SLOTS = Array.from({ length: 50 }, (_, index) => index + 1);

export class User extends Document {
  static documentName = "User";
  static _computed = ["character"];

  active = false;
  targets = new Set();

  get character() {
    return game.actors.get(this._source.character) ?? null;
  }
  get isGM() {
    return this.hasRole("ASSISTANT");
  }
  get isTrusted() {
    return this.hasRole("TRUSTED");
  }
  get isSelf() {
    return this.id === game.userId;
  }
  get isActiveGM() {
    return this === game.users.activeGM;
  }

  hasRole(role, { exact = false } = {}) {
    const level = CONST.USER_ROLES[role] ?? role;
    return exact ? this.role === level : this.role >= level;
  }

  hasPermission(name) {
    return (
      this.permissions[name] ?? this.role >= (DEFAULT_ROLES[name] ?? notModelled(`the permission ${name}`))
    );
  }

  can(action) {
    return this.hasPermission(action);
  }

  getHotbarMacros(page = 1) {
    return SLOTS.slice(page * 10 - 10, page * 10).map((slot) => ({
      slot,
      macro: game.macros.get(this.hotbar[slot]) ?? null,
    }));
  }

  async assignHotbarMacro(macro, slot) {
    slot = Number(slot) || SLOTS.find((free) => !(free in this.hotbar));
    if (!SLOTS.includes(slot)) throw new Error("No available Hotbar slot exists");
    return this.update(macro ? { [`hotbar.${slot}`]: macro.id } : { [`hotbar.-=${slot}`]: null });
  }
}

export class Macro extends Document {
  static documentName = "Macro";
  static _computed = ["author"];

  get author() {
    return game.users.get(this._source.author) ?? null;
  }
  get isAuthor() {
    return this.author === game.user;
  }
  get canExecute() {
    return this.visible && (this.type !== "script" || game.user.can("MACRO_SCRIPT"));
  }

  async execute() {
    if (!this.canExecute)
      return void ui.notifications.warn(`You do not have permission to execute "${this.name}"`);
    if (this.type !== "script") return ui.chat.processMessage(this.command);
    return new Function(`return (async () => {${this.command}\n})();`).call(this);
  }
}

export class Setting extends Document {
  static documentName = "Setting";
  static _computed = ["value"];

  get value() {
    return JSON.parse(this._source.value);
  }
}
