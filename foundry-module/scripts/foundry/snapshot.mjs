import { cause, MOST_CREATURES, name, natural, unusual } from "./bounds.mjs";
import { readCreature } from "./creature.mjs";
import { asActor } from "./actors.mjs";

/** @import { CreatureFacts, Snapshot, Unreadable } from "../../../schemas/incoming" */

const players = () => game.users.filter((user) => !user.isGM);

/** @param {Combatant.Implementation} combatant */
export const keyOf = (combatant) => combatant.token?.uuid ?? combatant.uuid;

/**
 * @param {Combatant.Implementation} combatant
 * @param {User.Implementation[]} users
 * @returns {CreatureFacts | Unreadable}
 */
function readCombatant(combatant, users) {
  const key = keyOf(combatant);
  try {
    const actor = asActor(combatant.actor);
    return readCreature({ key, name: combatant.name, actor, token: combatant.token, combatant }, users);
  } catch (error) {
    // An unlinked token builds its actor when first asked, which bad data can fail.
    return { key, name: name(combatant.token?.name), cause: "odd_data", detail: cause(error) };
  }
}

/** @param {string} combatId @returns {Snapshot | null} Null if there is no such combat. */
export function readSnapshot(combatId) {
  const combat = game.combats.get(combatId);
  if (!combat) return null;
  const turns = combat.turns.slice(0, MOST_CREATURES);
  const turn = combat.round ? turns.findIndex((combatant) => combatant === combat.combatant) : -1;

  // A token with two turns is one creature, listed under the turn that is running, else its first.
  const listed = new Map(turns.toReversed().map((combatant) => [keyOf(combatant), combatant]));
  if (turn >= 0) listed.set(keyOf(turns[turn]), turns[turn]);
  const once = new Set(listed.values());

  const users = players();
  const read = turns
    .filter((combatant) => once.has(combatant))
    .map((combatant) => readCombatant(combatant, users));
  return {
    combat: combatId,
    ...(turn >= 0 ? { turn } : {}),
    order: turns.map((combatant) => String(combatant.id)),
    creatures: read.flatMap((entry) => ("cause" in entry ? [] : entry)),
    ...unusual({ round: natural(combat.round), unreadable: read.filter((entry) => "cause" in entry) }),
  };
}

/**
 * An actor from the sidebar or a compendium, keyed by its own UUID.
 * @param {string} actorUuid
 * @returns {Promise<CreatureFacts | Unreadable>}
 */
export async function readGuest(actorUuid) {
  const actor = asActor(await fromUuid(actorUuid).catch(() => null));
  return readCreature({ key: actorUuid, name: actor?.prototypeToken.name || actor?.name, actor }, players());
}
