// Whether a write to a creature's actor would reach other creatures, or the template in the sidebar.

/** @import { Subject } from "./creature.mjs" */

/** @param {Dnd5e.Actor} actor */
const tokensOf = (actor) =>
  game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => token.actorId === actor.id));

/**
 * One linked token on each of several scenes is the same creature. Two on one scene are not.
 * @param {Dnd5e.Actor} actor
 */
function standsForMany(actor) {
  const tokens = tokensOf(actor);
  const scenes = new Set(tokens.map((token) => token.parent));
  return scenes.size < tokens.length || tokens.some((token) => !token.actorLink);
}

/**
 * @param {Subject} subject
 * @param {Dnd5e.Actor} actor
 * @param {boolean} isCharacter A character's spare tokens, outside the combat, are only pictures of it.
 */
export function isShared({ token, turns = [], hasTwin }, actor, isCharacter) {
  if (actor.token) return false; // An unlinked token's actor is its own.
  if (hasTwin || actor.uuid.startsWith("Compendium.")) return true;
  const isTemplate = !token && !actor.prototypeToken.actorLink;
  if (!isCharacter) return isTemplate || standsForMany(actor);
  // The token that was deleted may have been a copy of the character.
  return isTemplate && turns.some((turn) => turn.tokenId);
}
