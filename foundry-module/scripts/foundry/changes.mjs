const DOCUMENTS = [
  ...["Actor", "ActorDelta", "ActiveEffect", "Item", "Token", "Scene", "Region", "RegionBehavior"],
  ...["Combat", "Combatant", "CombatantGroup", "User", "Setting", "RollTable"],
];

const CHANGE_HOOKS = [
  ...DOCUMENTS.flatMap((kind) => [`create${kind}`, `update${kind}`, `delete${kind}`]),
  ...["moveToken", "combatTurnChange", "userConnected"],
];

/**
 * Calls back after anything that could change a snapshot or the world's facts. A hook's `changes` are never
 * read: their shape differs between generations, and an edit to a base actor reaches tokens that it
 * does not name.
 * @param {() => void} callback
 */
export function onAnyChange(callback) {
  for (const hook of CHANGE_HOOKS) Hooks.on(/** @type {any} */ (hook), () => void callback());
}

/** The same, as listeners for `withHooks`. @param {() => void} callback */
export const changeListeners = (callback) => Object.fromEntries(CHANGE_HOOKS.map((hook) => [hook, callback]));
