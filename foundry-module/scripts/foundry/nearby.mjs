// The mounts, familiars and summons that are on a combat's map, but not in its tracker.
import { isMount, isSummoned } from "../systems/dnd5e/index.mjs";
import { asActor } from "./actors.mjs";
import { readCreature } from "./creature.mjs";
import { mountOf } from "./rideable.mjs";

/** @import { CreatureFacts } from "../../../schemas/incoming" */

// There is a limit, since each is read at every change, and a town's map can hold hundreds of friendly tokens.
const MOST_NEARBY = 24;
const RIDDEN = 4; // This is closer than anything that `closeness` gives.
export const FRIENDLY = 1;

/**
 * A combat has no scene of its own once it is unlinked, or spans several.
 * @param {Combat.Implementation} combat
 * @returns {Scene.Implementation | null}
 */
export const sceneOf = (combat) =>
  combat.scene ?? combat.turns.find(({ token }) => token)?.token?.parent ?? null;

/**
 * Scores how likely a token is to belong with a combatant. Zero means not at all.
 * @param {TokenDocument.Implementation} token
 * @param {User.Implementation[]} players
 */
function closeness(token, players) {
  const base = asActor(token.baseActor);
  if (base?.type !== "npc") return 0;
  if (isSummoned(token, base) || players.some((user) => base.testUserPermission(user, "OWNER"))) return 3;
  return isMount(base) ? 2 : Number(token.disposition === FRIENDLY);
}

/**
 * @param {TokenDocument.Implementation} token
 * @param {User.Implementation[]} players
 * @returns {CreatureFacts[]} None for what cannot be read, or has no hit points to lose, such as a Mage Hand.
 */
function readToken(token, players) {
  try {
    const read = readCreature(
      { key: token.uuid, name: token.name, actor: asActor(token.actor), token },
      players,
    );
    return "cause" in read || !read.max_hp ? [] : [read];
  } catch {
    return []; // An unlinked token builds its actor when first asked, which bad data can fail.
  }
}

/** @param {Combat.Implementation} combat @param {User.Implementation[]} players */
export function readNearby(combat, players) {
  /** @type {Set<unknown>} */
  const fighting = new Set(combat.turns.map(({ token }) => token));
  const ridden = new Set(combat.turns.map(({ token }) => token && mountOf(token)));
  return (sceneOf(combat)?.tokens.contents ?? [])
    .filter((token) => !fighting.has(token))
    .map((token) => ({ token, rank: ridden.has(token) ? RIDDEN : closeness(token, players) }))
    .filter(({ rank }) => rank)
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MOST_NEARBY)
    .flatMap(({ token }) => readToken(token, players));
}
