// What can be asked of the system, or of a module that may not be there.
import { orElse } from "./bounds.mjs";

/** Its flags stay on documents, and no longer mean anything. @param {string} id */
export const isSwitchedOff = (id) => game.modules.get(id)?.active === false;

/**
 * @param {string} owner A system's or a module's id.
 * @param {string} key
 * @returns {unknown} Undefined if there is no such setting.
 */
export const settingOf = (owner, key) =>
  orElse(() => game.settings.get(/** @type {any} */ (owner), /** @type {any} */ (key)), undefined);
