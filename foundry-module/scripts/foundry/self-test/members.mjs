// Each member of Foundry that the module uses, by the name of the check that looks for it.

/** @param {string} owner @param {string} members */
export const of = (owner, members) => members.split(/\s+/).map((member) => `${owner}.${member}`);

/** @param {string} kind @param {string} members */
export const ofEach = (kind, members) => of(`CONFIG.${kind}.documentClass.prototype`, members);

export const FOUNDRY_MEMBERS = {
  Windows: [
    ...of(
      "foundry.applications.api.ApplicationV2.prototype",
      "render close element rendered _renderHTML _replaceHTML",
    ),
    ...of("foundry.applications.api.DialogV2", "confirm wait"),
    ...of("foundry.applications.handlebars", "renderTemplate loadTemplates"),
    "Handlebars.registerHelper",
    ...of("ui.notifications", "info warn error remove"),
  ],
  "Settings, keys and words": [
    ...of("game.settings", "register registerMenu get set storage"),
    "game.keybindings.register",
    ...of("game.i18n", "localize format has"),
  ],
  "Hooks, socket and helpers": [
    ...of("Hooks", "on once off"),
    ...of("game.socket", "on emit"),
    ...of(
      "foundry.utils",
      "randomID debounce deepClone getProperty setProperty mergeObject isNewerVersion saveDataToFile",
    ),
    ...[
      "fromUuid",
      "fromUuidSync",
      "game.release.generation",
      "game.modules.get",
      "game.world.id",
      "game.world.title",
    ],
  ],
  "Users and macros": [
    ...of("game.user", "isGM active targets hotbar can assignHotbarMacro"),
    ...ofEach("Macro", "canExecute isAuthor"),
    "CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER",
  ],
  Combats: [
    "game.combats.viewed",
    ...of("ui.combat", "viewed element"),
    ...ofEach("Combat", "combatant started activate startCombat nextTurn getTimeDelta update delete"),
    ...ofEach("Combat", "createEmbeddedDocuments deleteEmbeddedDocuments"),
    ...ofEach("Combatant", "actor token isDefeated toObject"),
  ],
  "Actors, tokens and effects": [
    ...ofEach("Actor", "token appliedEffects testUserPermission getRollData"),
    ...ofEach("Token", "actor baseActor"),
    ...ofEach("Scene", "isView"),
    ...ofEach("ActiveEffect", "active"),
    "CONFIG.ActiveEffect.documentClass.fromStatusEffect",
    "CONFIG.statusEffects",
  ],
  "Chat and dice": [
    "CONFIG.ChatMessage.documentClass.create",
    ...ofEach("ChatMessage", "isContentVisible"),
    ...of("Roll", "fromData prototype.evaluate prototype.dice"),
  ],
};

/**
 * The last step is looked up, never read: a getter would throw on a prototype.
 * @param {string} path
 */
function exists(path) {
  const steps = path.split(".");
  const last = String(steps.pop());
  /** @type {any} */
  let owner = globalThis;
  for (const step of steps) owner = Object(owner) === owner && step in owner ? owner[step] : undefined;
  for (; Object(owner) === owner; owner = Object.getPrototypeOf(owner)) {
    const found = Object.getOwnPropertyDescriptor(owner, last);
    if (found) return Boolean(found.get) || found.value !== undefined;
  }
  return false;
}

/** @param {string[]} paths */
export function requireMembers(paths) {
  const missing = paths.filter((path) => !exists(path));
  const short = missing.map((path) =>
    path.replace(/^CONFIG\.(\w+)\.documentClass/, "$1").replace(".prototype.", "#"),
  );
  if (missing.length) throw new Error(`Missing: ${short.join(", ")}.`);
}
