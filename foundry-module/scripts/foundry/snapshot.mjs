import { asActor } from "./actors.mjs";
import { MOST_CREATURES, natural, text, unusual } from "./bounds.mjs";
import { readActorOf, readCreature } from "./creature.mjs";
import { readGround } from "./ground.mjs";
import { readNearby, sceneOf } from "./nearby.mjs";

/** @import { CreatureFacts, Snapshot, Unreadable } from "../../../schemas/incoming" */

/** @param {Combatant.Implementation} combatant */
export const keyOf = (combatant) => combatant.token?.uuid ?? combatant.uuid;

/** The actor in the sidebar, without building an unlinked token's own. @param {Combatant.Implementation} combatant */
const baseIdOf = (combatant) => combatant.token?.actorId ?? combatant.actorId;

/** @param {string} combatId @returns {Snapshot | null} Null if there is no such combat. */
export function readSnapshot(combatId) {
  const combat = game.combats.get(combatId);
  if (!combat) return null;
  const turns = combat.turns.slice(0, MOST_CREATURES);
  const turn = combat.round ? turns.findIndex((combatant) => combatant === combat.combatant) : -1;

  // A token with two turns is one creature, listed under the turn that is running, else its first.
  const turnsByKey = Map.groupBy(turns, keyOf);
  const once = new Set(
    [...turnsByKey.values()].map((own) => (own.includes(turns[turn]) ? turns[turn] : own[0])),
  );
  const byActor = Map.groupBy(once, baseIdOf);

  const read = turns
    .filter((combatant) => once.has(combatant))
    .map((combatant) => {
      const hasTwin = byActor.get(baseIdOf(combatant))?.length !== 1;
      const key = keyOf(combatant);
      return readActorOf(combatant, {
        key,
        token: combatant.token,
        combatant,
        turns: turnsByKey.get(key),
        hasTwin,
      });
    });
  return {
    combat: combatId,
    ...(turn >= 0 ? { turn } : {}),
    order: turns.map((combatant) => String(combatant.id)),
    creatures: read.flatMap((entry) => ("cause" in entry ? [] : entry)),
    ...unusual({
      scene: text(sceneOf(combat)?.name),
      ground: readGround(combat),
      round: natural(combat.round),
      nearby: readNearby(combat),
      unreadable: read.filter((entry) => "cause" in entry),
    }),
  };
}

/**
 * An actor from the sidebar or a compendium, keyed by its own UUID.
 * @param {string} actorUuid
 * @returns {Promise<CreatureFacts | Unreadable>}
 */
export async function readGuest(actorUuid) {
  const actor = asActor(await fromUuid(actorUuid).catch(() => null));
  return readCreature({ key: actorUuid, name: actor?.prototypeToken.name || actor?.name, actor });
}
