// What dnd5e does when a combat ends, or a creature leaves one.
import { asActor, findActor } from "../../foundry/actors.mjs";
import { isAtLeast } from "./version.mjs";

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

/**
 * From dnd5e 6 a creature that leaves a combat loses the effects that last until someone's next turn. They
 * are stored with the combatant, so that undo can bring them back.
 * @param {Combatant.Implementation} combatant
 * @returns {Dnd5e.Source}
 */
export function combatantSource(combatant) {
  const source = { ...combatant.toObject() };
  const actor = isAtLeast("6") ? asActor(combatant.actor) : null;
  if (!actor) return source;
  const bound = [actor, ...actor.items].flatMap((holder) =>
    holder.effects
      .filter((effect) => effect.specialDuration && (holder === actor || effect.type === "enchantment"))
      .map((effect) => ({
        actor: actor.uuid,
        item: holder === actor ? null : holder.id,
        effect: effect.toObject(),
      })),
  );
  return bound.length ? { ...source, turnBound: JSON.stringify(bound) } : source;
}

/**
 * Puts back those effects of stored combatants that are missing.
 * @param {Dnd5e.Source[]} stored From `combatantSource`.
 * @returns {Promise<Dnd5e.Source[]>} The combatants as Foundry stores them.
 */
export async function restoreTurnBound(stored) {
  const sources = [];
  for (const { turnBound = "[]", ...source } of stored) {
    for (const { actor: uuid, item, effect } of JSON.parse(turnBound)) {
      const actor = findActor(uuid);
      const holder = item ? actor?.items.get(item) : actor;
      if (holder && !holder.effects.has(effect._id))
        await holder.createEmbeddedDocuments("ActiveEffect", [effect], { keepId: true });
    }
    sources.push(source);
  }
  return sources;
}
