// Where Foundry v13 and v14 store or write things differently.

const CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const ALWAYS_SHOW_ICON = 2;

export const isV14 = () => game.release.generation >= 14;

/**
 * Reads the changes of an effect, or of its stored data.
 * @param {Dnd5e.Effect | Dnd5e.Source} effect
 * @returns {Dnd5e.Change[]}
 */
export const changesOf = (effect) => (isV14() ? effect.system?.changes : null) ?? effect.changes ?? [];

/** @param {Dnd5e.Change} change */
export const typeOf = (change) => change.type ?? CHANGE_TYPES[change.mode ?? 2] ?? "custom";

/** @param {Dnd5e.Source} source An effect's data, edited in place. @param {Dnd5e.Change[]} changes */
export function replaceChanges(source, changes) {
  (isV14() && source.system?.changes ? source.system : source).changes = changes;
}

/**
 * The data that gives a new effect these changes.
 * @param {{key: string, type: string, value: string, priority?: number}[]} changes
 */
export function changesData(changes) {
  if (isV14()) return { system: { changes } };
  return { changes: changes.map(({ type, ...change }) => ({ ...change, mode: CHANGE_TYPES.indexOf(type) })) };
}

/** v13 draws an effect on the token if it has a status. v14 needs either a duration or this field. */
export const iconData = () => (isV14() ? { showIcon: ALWAYS_SHOW_ICON } : {});

/**
 * The part of an update that deletes one key of an object.
 * @param {string} path
 * @param {string} key
 */
export function deletion(path, key) {
  const operator = Reflect.get(globalThis, "_del");
  return isV14() && operator ? { [`${path}.${key}`]: operator } : { [`${path}.-=${key}`]: null };
}

/** @param {string} path @param {unknown} value */
export const isDeletion = (path, value) => path.includes(".-=") || value === Reflect.get(globalThis, "_del");

/**
 * v14 wraps what was typed in a paragraph.
 * @param {string} message
 */
export const typedText = (message) => message.replace(/<\/?p>|<br\s*\/?>|&nbsp;/gi, " ").trim();
