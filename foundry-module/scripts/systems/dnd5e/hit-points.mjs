// The updates that get a creature up from 0 hit points, and put it down again.

/** @param {Dnd5e.Actor} actor */
export const hitPointsOf = (actor) => actor.system.attributes.hp.value ?? 0;

export const revival = () => ({ "system.attributes.hp.value": 1 });

/**
 * The update that restores it as it is now. dnd5e clears the death saves of one that gets up.
 * @param {Dnd5e.Actor} actor
 * @returns {Dnd5e.Source}
 */
export function relapse(actor) {
  const { success = 0, failure = 0 } = actor._source.system.attributes.death ?? {};
  return {
    "system.attributes.hp.value": hitPointsOf(actor),
    "system.attributes.death.success": success,
    "system.attributes.death.failure": failure,
  };
}
