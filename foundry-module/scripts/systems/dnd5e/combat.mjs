/**
 * What dnd5e's `endCombat` does, without its question to the GM.
 * @param {Combat.Implementation} combat
 */
export async function finishCombat(combat) {
  await combat.delete();
}
