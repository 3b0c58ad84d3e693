import { MODULE_ID } from "./id.mjs";
import { Signal } from "./signal.mjs";
import { readWorld } from "./world.mjs";

/** @import { WorldFacts } from "../../../schemas/incoming" */

export const DEFAULT_ADDRESS = "127.0.0.1:8720";

/** @type {Signal<keyof Fof.Settings>} */
export const settingChanged = new Signal();

/** @param {keyof Fof.Settings} key @param {() => unknown} listener */
export const onSetting = (key, listener) => settingChanged.on((changed) => changed === key && listener());

/** @typedef {{scope: "world" | "client", default: unknown, hidden?: true, choices?: string[]}} Definition */

/** @type {Record<Exclude<keyof Fof.Settings, "runs">, Definition>} */
const SETTINGS = {
  procedure: { scope: "world", default: "contest", choices: ["contest", "group_check"] },
  rules: { scope: "world", default: {}, hidden: true },
  playersSeeOdds: { scope: "world", default: false },
  enemyModifiers: { scope: "world", default: "total", choices: ["none", "total", "each"] },
  trackerNames: { scope: "world", default: true },
  foeKinds: { scope: "world", default: true },
  dice: { scope: "world", default: "public", choices: ["public", "gm", "blind"] },
  trackerOdds: { scope: "world", default: true },
  cue: { scope: "world", default: true },
  remind: { scope: "world", default: true },
  world: { scope: "world", default: {}, hidden: true },
  serviceUser: { scope: "world", default: "", hidden: true },
  host: { scope: "world", default: {}, hidden: true },
  savedHere: { scope: "world", default: false, hidden: true },
  tally: { scope: "world", default: {}, hidden: true },
  keyring: { scope: "world", default: {}, hidden: true },
  codesKept: { scope: "world", default: {}, hidden: true },
  // Every user can read a world setting, so the tokens and the keys stay in this browser.
  address: { scope: "client", default: DEFAULT_ADDRESS, hidden: true },
  tokens: { scope: "client", default: {}, hidden: true },
  keys: { scope: "client", default: {}, hidden: true },
  damageTold: { scope: "client", default: {}, hidden: true },
  welcomed: { scope: "client", default: false, hidden: true },
};

// The typings tie each key to its type, which a loop over the keys cannot express.
const store = () => /** @type {any} */ (game.settings);

/** @param {string} key @param {Definition} definition */
export function registerSetting(key, { scope, hidden, choices, default: initial }) {
  store().register(MODULE_ID, key, {
    name: `FOF.setting.${key}.name`,
    hint: `FOF.setting.${key}.hint`,
    scope,
    config: !hidden,
    type: Object(initial).constructor,
    default: initial,
    ...(choices && {
      choices: Object.fromEntries(choices.map((each) => [each, `FOF.setting.${key}.${each}`])),
    }),
    onChange: () => settingChanged.emit(/** @type {keyof Fof.Settings} */ (key)),
  });
}

export function registerSettings() {
  for (const [key, definition] of Object.entries(SETTINGS)) registerSetting(key, definition);
}

/** @param {string} key @param {string} icon @param {unknown} type The window's class. */
export function registerMenu(key, icon, type) {
  const [name, label, hint] = ["name", "label", "hint"].map((part) => `FOF.menu.${key}.${part}`);
  store().registerMenu(MODULE_ID, key, { name, label, hint, icon, type, restricted: true });
}

/**
 * One that should be an object, but has been damaged, is taken to be empty.
 * @template {keyof Fof.Settings} K
 * @param {K} key
 * @returns {Fof.Settings[K]}
 */
export function setting(key) {
  const value = store().get(MODULE_ID, key);
  const isForObjects = typeof Reflect.get(SETTINGS, key)?.default === "object";
  return isForObjects && (typeof value !== "object" || !value) ? /** @type {any} */ ({}) : value;
}

/** @template {keyof Fof.Settings} K @param {K} key @param {Fof.Settings[K]} value @returns {Promise<unknown>} */
export const setSetting = (key, value) => store().set(MODULE_ID, key, value);

/** @returns {WorldFacts & {combats: string[]}} */
export function worldFacts() {
  const { dcVisible, players, ...facts } = readWorld();
  return {
    ...facts,
    players: Object.fromEntries(Object.entries(players).filter(([id]) => id !== setting("serviceUser"))),
    cue: setting("cue"),
    procedure: setting("procedure"),
    rules: { ...setting("rules") },
    secrets: {
      odds: setting("playersSeeOdds"),
      enemy_modifiers: setting("enemyModifiers"),
      dice: setting("dice"),
      dc: dcVisible,
      kinds: setting("foeKinds"),
    },
  };
}
