// The ways into dnd5e, which the public typings do not cover.

/** @param {string} key @returns {unknown} Undefined if this version of dnd5e has no such setting. */
export function systemSetting(key) {
  try {
    return game.settings.get(/** @type {any} */ ("dnd5e"), /** @type {any} */ (key));
  } catch {
    return undefined;
  }
}

export const edition = () => (systemSetting("rulesVersion") === "legacy" ? 2014 : 2024);

export const worldUnits = () => (systemSetting("metricLengthUnits") ? "m" : "ft");

/** @param {unknown} document */
export function asActor(document) {
  const actor = /** @type {Dnd5e.Actor | null | undefined} */ (document);
  return actor?.documentName === "Actor" ? actor : null;
}

/**
 * An actor of this world, or of one of its tokens.
 * @param {string} uuid
 */
export const findActor = (uuid) => (uuid.startsWith("Compendium.") ? null : asActor(fromUuidSync(uuid)));

/**
 * An unlinked token's actor is a copy; this is the one in the sidebar.
 * @param {Dnd5e.Actor} actor
 */
export const baseOf = (actor) => asActor(actor.token?.baseActor) ?? actor;

/**
 * The value of a formula without dice.
 * @param {unknown} formula
 * @param {{getRollData(): object}} owner
 */
export function evaluate(formula, owner) {
  // Roll data is costly to gather, and most formulas are plain numbers.
  const plain = Number(formula ?? 0);
  return Number.isNaN(plain) ? dnd5e.utils.simplifyBonus(String(formula), owner.getRollData()) : plain;
}

/** @param {unknown} formula */
export const hasDice = (formula) => /(?<![a-z@._])d\d/i.test(String(formula ?? ""));
