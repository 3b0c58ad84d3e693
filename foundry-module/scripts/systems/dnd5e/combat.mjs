/**
 * What dnd5e's `endCombat` does, without its question to the GM.
 * @param {Combat.Implementation} combat
 */
export async function finishCombat(combat) {
  await combat.delete();
  if (game.combats.has(String(combat.id))) return;
  try {
    await /** @type {any} */ (combat)._recoverUses({ turn: true, turnEnd: true, turnStart: true });
  } catch (error) {
    console.warn("The combat has ended, but dnd5e did not restore its per-turn uses.", error);
  }
}
