// From dnd5e 6 an activity can apply an effect that lies outside its item, mostly in a compendium.

/**
 * Fetching from a compendium takes a moment, and an actor is read in one go. So they are fetched ahead.
 * @type {Map<string, Dnd5e.Effect | null>}
 */
const fetched = new Map();

/** @param {Dnd5e.Activity} activity */
const linksOf = ({ effects = [] }) => effects.flatMap(({ uuid }) => uuid ?? []);

/** @param {string} uuid */
const inCompendium = (uuid) => uuid.startsWith("Compendium.");

/** @param {unknown} document */
function asEffect(document) {
  const effect = /** @type {Dnd5e.Effect | null | undefined} */ (document);
  return effect?.documentName === "ActiveEffect" ? effect : null;
}

/**
 * @param {Dnd5e.Actor[]} actors
 * @returns {Promise<boolean>} Whether any was new.
 */
export async function loadLinkedEffects(actors) {
  const activities = actors.flatMap(({ items }) =>
    [...items].flatMap(({ system }) => [...(system.activities ?? [])]),
  );
  const wanted = new Set(
    activities.flatMap(linksOf).filter((uuid) => inCompendium(uuid) && !fetched.has(uuid)),
  );
  const load = async (/** @type {string} */ uuid) =>
    fetched.set(uuid, asEffect(await fromUuid(uuid).catch(() => null)));
  await Promise.all([...wanted].map(load));
  return wanted.size > 0;
}

/** @param {Dnd5e.Activity} activity @returns {Dnd5e.Effect[]} */
export const linkedEffectsOf = (activity) =>
  linksOf(activity).flatMap(
    (uuid) => (inCompendium(uuid) ? fetched.get(uuid) : asEffect(fromUuidSync(uuid))) ?? [],
  );
