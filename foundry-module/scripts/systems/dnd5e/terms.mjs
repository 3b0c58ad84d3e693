// dnd5e's own names for game terms, in this reader's language, so that ours match the sheets.
import { isDnd5e } from "./settings.mjs";

/** @type {Record<string, string>} */
const SIZE_IDS = { tiny: "tiny", small: "sm", medium: "med", large: "lg", huge: "huge", gargantuan: "grg" };
/** From dnd5e 5.2 the list of movement types calls walking "Speed", so its name is read from one of these keys. */
const WALK_KEYS = ["DND5E.MOVEMENT.Type.Walk", "DND5E.MovementWalk"];

/** @param {unknown} table @param {string} id @returns {any} */
const entryOf = (table, id) => (Object.hasOwn(table ?? {}, id) ? /** @type {any} */ (table)[id] : undefined);

/** The conditions and other statuses that a token can have. Rules name them in lower case. */
export function statusNames() {
  const statuses = /** @type {{id: string, name?: string}[]} */ (Object.values(CONFIG.statusEffects));
  return new Map(statuses.map(({ id, name }) => [String(id).toLowerCase(), game.i18n.localize(name ?? id)]));
}

/**
 * @param {string} id A skill's, ability's, condition's or damage type's, or our name for a size or a type of speed.
 * @returns {string | undefined}
 */
export function systemTerm(id) {
  if (!isDnd5e()) return undefined;
  const { actorSizes, skills, abilities, movementTypes, conditionTypes, damageTypes } = /** @type {any} */ (
    CONFIG.DND5E
  );
  const entry =
    id === "walk"
      ? WALK_KEYS.find((key) => game.i18n.has(key))
      : (entryOf(actorSizes, entryOf(SIZE_IDS, id) ?? "") ??
        [skills, abilities, movementTypes, conditionTypes, damageTypes]
          .map((table) => entryOf(table, id))
          .find(Boolean));
  // Before dnd5e 5.1 a type of speed is just its label.
  const label = typeof entry === "string" ? entry : (entry?.name ?? entry?.label);
  return typeof label === "string" ? game.i18n.localize(label) : statusNames().get(id);
}
