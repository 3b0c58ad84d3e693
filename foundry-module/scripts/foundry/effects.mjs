// Finding and deleting our own effects. Polymorph copies them, so they are looked for in the whole world.
import { isDefence, SHELVED_EFFECTS } from "../systems/dnd5e/index.mjs";
import { asActor } from "./actors.mjs";
import { MODULE_ID } from "./id.mjs";

/** @typedef {(flags: Fof.Flags) => unknown} Test */

/** @param {Test} test */
const marked = (test) => (/** @type {Dnd5e.Effect | Dnd5e.Source} */ effect) =>
  test(effect.flags?.[MODULE_ID] ?? {});

const unlinkedTokens = () =>
  game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => !token.actorLink));

/**
 * A polymorphed unlinked token keeps its old effects in a flag, and gets them back later.
 * @param {object} token
 */
const shelvedOn = (token) =>
  /** @type {Dnd5e.Source[]} */ (foundry.utils.getProperty(token, SHELVED_EFFECTS) ?? []);

/**
 * Base actors come first, since a token inherits their effects.
 * @param {Test} test
 */
function holders(test) {
  // Building every token's actor would be slow, so outside a combat its stored data is asked first.
  const fighting = new Set(
    game.combats.contents.flatMap((combat) => combat.combatants.map(({ token }) => token)),
  );
  const stored = (/** @type {Dnd5e.Source} */ token) => token._source.delta?.effects?.some(marked(test));
  const tokens = unlinkedTokens().filter((token) => fighting.has(token) || stored(token));
  const actors = [...game.actors, ...tokens.map((token) => token.actor)].flatMap(
    (actor) => asActor(actor) ?? [],
  );
  return actors.filter((actor) => actor.effects.some(marked(test)));
}

/** @param {Test} test */
const shelves = (test) => unlinkedTokens().filter((token) => shelvedOn(token).some(marked(test)));

/** @param {Test} test */
export const anyEffect = (test) => holders(test).length > 0 || shelves(test).length > 0;

/** @param {Test} test @returns {Promise<number>} How many were deleted. */
export async function deleteEffects(test) {
  let count = 0;
  for (const actor of holders(test)) {
    const ids = actor.effects.filter(marked(test)).map(({ id }) => id);
    if (ids.length) count += (await actor.deleteEmbeddedDocuments("ActiveEffect", ids)).length;
  }
  for (const token of shelves(test)) {
    const before = shelvedOn(token);
    await token.update(
      /** @type {object} */ ({ [SHELVED_EFFECTS]: before.filter((effect) => !marked(test)(effect)) }),
    );
    count += before.length - shelvedOn(token).length;
  }
  return count;
}

/** Whether a retreat has left any Retreating effects behind. */
export const hasDefences = () => anyEffect(isDefence);
export const clearDefences = () => deleteEffects(isDefence);
