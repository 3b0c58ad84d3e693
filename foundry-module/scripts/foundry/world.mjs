import { isId, MOST_USERS, name, text } from "./bounds.mjs";
import { edition, systemSetting, worldUnits } from "./system.mjs";

/** @import { WorldFacts } from "../../../schemas/incoming" */

export const isDnd5e = () => game.system.id === "dnd5e";

export const me = () => ({ id: game.user.id, isGM: game.user.isGM });

/**
 * Assistants count.
 * @param {string} userId
 */
export const isGM = (userId) => game.users.get(userId)?.isGM ?? false;

export const anyGMOnline = () => game.users.some((user) => user.isGM && user.active);

export const worldIdentity = () => ({ folder: String(game.world.id), title: text(game.world.title) });

function labels() {
  const named = isDnd5e() ? Object.entries({ ...CONFIG.DND5E.abilities, ...CONFIG.DND5E.skills }) : [];
  const usable = named.filter(([id]) => isId(id)).slice(0, 200);
  return Object.fromEntries(usable.map(([id, entry]) => [id, text(game.i18n.localize(entry?.label ?? id))]));
}

/** @returns {Required<Pick<WorldFacts, "combats" | "players" | "edition" | "units" | "labels">> & {dcVisible: boolean}} */
export function readWorld() {
  const players = game.users.filter((user) => !user.isGM).slice(0, MOST_USERS);
  return {
    combats: game.combats
      .map((combat) => combat.id)
      .sort()
      .slice(0, 10_000),
    players: Object.fromEntries(
      players.map((user) => [user.id, { name: name(user.name), online: user.active }]),
    ),
    edition: edition(),
    units: worldUnits(),
    labels: labels(),
    // "player" shows only the DCs that players set.
    dcVisible: systemSetting("challengeVisibility") === "all",
  };
}
