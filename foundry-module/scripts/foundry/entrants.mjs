// Those who would take part in a fight that has not begun. Each is known by a token's or an actor's UUID.
import { loadLinkedEffects, membersOf, primaryParty, stockOf } from "../systems/dnd5e/index.mjs";
import { asActor } from "./actors.mjs";
import { name, orElse } from "./bounds.mjs";
import { isOfParty, selected } from "./combats.mjs";
import { readCreature } from "./creature.mjs";
import { groundOf } from "./ground.mjs";
import { players } from "./table.mjs";

/** @import { CreatureFacts, Ground, Unreadable } from "../../../schemas/incoming" */
/** @typedef {{uuid: string, count: number}} Entrant */
/** @typedef {{actor: Dnd5e.Actor | null, token: TokenDocument.Implementation | null}} Found */

const MOST_MATCHES = 6;

/** @param {string} uuid @returns {Promise<Found | null>} Null if it is neither a token nor an actor. */
async function find(uuid) {
  const found = await fromUuid(uuid).catch(() => null);
  if (found?.documentName !== "Token") return asActor(found) && { actor: asActor(found), token: null };
  const token = /** @type {TokenDocument.Implementation} */ (found);
  // An unlinked token builds its actor when first asked, which bad data can fail.
  return { actor: orElse(() => asActor(token.actor), null), token };
}

/**
 * A group or an encounter gives its members, and anything else gives itself.
 * @param {string} uuid
 * @returns {Promise<{entrants: Entrant[], missing: number}>} `missing` counts those that no longer exist.
 */
export async function entrantsOf(uuid) {
  const actor = (await find(uuid))?.actor;
  const listed = (actor && (await membersOf(actor))) ?? [{ uuid, count: 1 }];
  const found = await Promise.all(listed.map((each) => find(each.uuid)));
  const entrants = listed.filter((_, index) => found[index]);
  return { entrants, missing: listed.length - entrants.length };
}

/** A player who has chosen no character stands for all those that they own. @param {User.Implementation} user */
function charactersOf(user) {
  if (user.character) return [user.character];
  return game.actors.filter(
    (actor) => asActor(actor)?.type === "character" && actor.testUserPermission(user, "OWNER"),
  );
}

/** dnd5e's primary party, or else the players' characters. @returns {Promise<Entrant[]>} */
export async function usualParty() {
  const party = primaryParty();
  const members = party && (await membersOf(party));
  if (members?.length) return members;
  return [...new Set(players().flatMap(charactersOf))].map(({ uuid }) => ({ uuid, count: 1 }));
}

/** @returns {{uuid: string, base: string | undefined, friend: boolean}[]} `base` is the actor in the sidebar. */
export const selectedTokens = () =>
  selected().map((token) => ({
    uuid: token.uuid,
    base: token.baseActor?.uuid,
    friend: isOfParty({ token, actor: token.baseActor }),
  }));

/**
 * Reads them as a combat's creatures are read.
 * @param {string[]} uuids
 * @returns {Promise<{creatures: (CreatureFacts | Unreadable | null)[], stock: ReturnType<typeof stockOf>, ground: Required<Ground>}>}
 *   A creature is null if it has been deleted. The ground is that of the first token's scene.
 */
export async function readEntrants(uuids) {
  const found = await Promise.all(uuids.map(find));
  const actors = found.flatMap((each) => each?.actor ?? []);
  await loadLinkedEffects(actors);
  const creatures = found.map((each, index) => {
    if (!each) return null;
    const { actor, token } = each;
    const called = token?.name || (actor?.type === "npc" && actor.prototypeToken.name) || actor?.name;
    return readCreature({ key: uuids[index], name: called, actor, token });
  });
  const scene = found.find((each) => each?.token)?.token?.parent ?? null;
  return { creatures, stock: stockOf(actors), ground: groundOf(scene) };
}

/**
 * The actors of the world and of every compendium with this text in their name, the closest first.
 * @param {string} search
 * @returns {{uuid: string, name: string, pack: string}[]}
 */
export function actorsNamed(search) {
  const wanted = search.trim().toLocaleLowerCase();
  if (!wanted) return [];
  /** @param {Iterable<{uuid: string, name?: string | null}>} entries @param {string} pack */
  const matches = (entries, pack) =>
    [...entries]
      .filter((each) => each.name?.toLocaleLowerCase().includes(wanted))
      .map((each) => ({ uuid: each.uuid, name: name(each.name), pack }));
  const packs = game.packs.filter(({ documentName }) => documentName === "Actor");
  return [matches(game.actors, ""), ...packs.map((pack) => matches(pack.index, pack.title))]
    .flat()
    .sort((a, b) => a.name.length - b.name.length)
    .slice(0, MOST_MATCHES);
}
