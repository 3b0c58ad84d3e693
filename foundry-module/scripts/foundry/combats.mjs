import { asActor } from "./actors.mjs";
import { natural, orElse } from "./bounds.mjs";
import { FRIENDLY } from "./nearby.mjs";
import { players } from "./table.mjs";

export const selected = () =>
  (canvas?.ready ? (canvas.tokens?.controlled ?? []) : []).map((token) => token.document);

/** @param {string} id */
export const combatExists = (id) => game.combats.has(id);

/** The round, and whose turn it is. @param {Combat.Implementation} combat */
export const positionIn = (combat) => ({
  round: natural(combat.round),
  combatant: (combat.round && combat.combatant?.id) || null,
});

/** @param {string} id */
export function positionOf(id) {
  const combat = game.combats.get(id);
  return combat ? positionIn(combat) : null;
}

/** @param {Combat.Implementation} combat */
const here = (combat) => !combat.scene || combat.scene.isView;

/** The combat that this user is looking at. Failing that, it is one under way, on this scene if possible. */
export function currentCombatId() {
  const combat =
    game.combats.viewed ??
    game.combats.find((combat) => here(combat) && combat.started) ??
    game.combats.find(here) ??
    game.combats.find((combat) => combat.active && combat.started);
  return combat?.id ?? null;
}

/**
 * The combat in which this player has a creature, since their tracker may show another.
 * @param {string | null} [clicked] The combat whose own button was clicked.
 */
export function ownCombatId(clicked) {
  /** @type {Set<unknown>} */
  const chosen = new Set(selected());
  const current = currentCombatId();
  /**
   * Each test narrows the choice, unless it would leave nothing.
   * @type {((combat: Combat.Implementation) => boolean)[]}
   */
  const preferences = [
    (combat) => combat.id === clicked,
    (combat) => combat.combatants.some(({ token }) => chosen.has(token)),
    (combat) => combat.started,
    (combat) => combat.id === current,
    here,
  ];
  let theirs = game.combats.filter((combat) => combat.combatants.some(({ isOwner }) => isOwner));
  for (const prefer of preferences) if (theirs.some(prefer)) theirs = theirs.filter(prefer);
  return theirs[0]?.id ?? clicked ?? current;
}

/**
 * The snapshot keys of the selected tokens.
 * @returns {string[]}
 */
export const selectedKeys = () => selected().map((token) => token.uuid);

const HOSTILE = -1;

/** @param {Pick<Combatant.Implementation, "token" | "actor">} combatant */
export function isOfParty({ token, actor }) {
  if (token?.disposition === FRIENDLY) return true;
  // Players may own a hostile monster only so that they can loot it.
  if (token?.disposition === HOSTILE && asActor(actor)?.type === "npc") return false;
  return players().some((user) => Boolean(actor?.testUserPermission(user, "OWNER")));
}

/** @returns {Promise<string | null>} The new combat's id; null if nothing is selected, or it was not allowed. */
export async function startCombatFromSelection() {
  const tokens = selected();
  if (!tokens.length || !game.user.isGM) return null;
  const sceneId = tokens[0].parent?.id;
  const combat = await CONFIG.Combat.documentClass.create({ scene: sceneId });
  if (!combat) return null;
  const combatants = tokens.map(({ id, actorId, hidden }) => ({ tokenId: id, sceneId, actorId, hidden }));
  await combat.createEmbeddedDocuments("Combatant", combatants);
  await combat.activate();
  await combat.startCombat();
  // The side on turn flees, and without initiative the first turn could be anybody's.
  const turn = combat.turns.findIndex(isOfParty);
  if (turn > 0) await combat.update({ turn });
  return combat.id;
}

/** A GM selects every token to start a combat, which singles nobody out. @param {string} combatId */
export function singledOutKeys(combatId) {
  const keys = selectedKeys();
  const tokens = game.combats.get(combatId)?.combatants.contents.flatMap(({ token }) => token ?? []) ?? [];
  return tokens.every(({ uuid }) => keys.includes(uuid)) ? [] : keys;
}

/** @param {DragEvent} event @returns {string | null} */
export function droppedActorUuid(event) {
  // What was dropped may be no document at all.
  const dropped = orElse(() => JSON.parse(event.dataTransfer?.getData("text/plain") ?? ""), null);
  return dropped?.type === "Actor" && typeof dropped.uuid === "string" ? dropped.uuid : null;
}

/** Sorted, so that a new order of turns is no change. @param {string} combatId */
export const combatantIds = (combatId) =>
  game.combats
    .get(combatId)
    ?.combatants.map(({ id }) => id)
    .sort() ?? [];
