// The mounts, familiars and summons that are on a combat's map, but not in its tracker.
import { isMount, isSummoned } from "../systems/dnd5e/index.mjs";
import { asActor } from "./actors.mjs";
import { readToken } from "./creature.mjs";
import { mountOf } from "./rideable.mjs";
import { players } from "./table.mjs";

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
 */
function closeness(token) {
  const base = asActor(token.baseActor);
  if (base?.type !== "npc") return 0;
  if (isSummoned(token, base) || players().some((user) => base.testUserPermission(user, "OWNER"))) return 3;
  return isMount(base) ? 2 : Number(token.disposition === FRIENDLY);
}

/**
 * Leaves out what cannot be read, or has no hit points to lose, such as a Mage Hand.
 * @param {Combat.Implementation} combat
 */
export function readNearby(combat) {
  /** @type {Set<unknown>} */
  const fighting = new Set(combat.turns.map(({ token }) => token));
  const ridden = new Set(combat.turns.map(({ token }) => token && mountOf(token)));
  return (sceneOf(combat)?.tokens.contents ?? [])
    .filter((token) => !fighting.has(token))
    .map((token) => ({ token, rank: ridden.has(token) ? RIDDEN : closeness(token) }))
    .filter(({ rank }) => rank)
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MOST_NEARBY)
    .map(({ token }) => readToken(token))
    .flatMap((read) => ("cause" in read || !read.max_hp ? [] : read));
}
