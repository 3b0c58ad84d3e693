// Finding actors, whose system data the public typings do not cover.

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
 * Returns the actor in the sidebar, of which an unlinked token's actor is a copy.
 * @param {Dnd5e.Actor} actor
 */
export const baseOf = (actor) => asActor(actor.token?.baseActor) ?? actor;
