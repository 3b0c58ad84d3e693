import { edition, isDcVisible, labels, usesExperience, worldUnits } from "../systems/dnd5e/index.mjs";
import { MOST_USERS, name, text } from "./bounds.mjs";
import { MODULE_ID } from "./id.mjs";
import { rollTables } from "./roll-tables.mjs";
import { players } from "./table.mjs";

/** @import { WorldFacts } from "../../../schemas/incoming" */

export { isDnd5e } from "../systems/dnd5e/index.mjs";

export const me = () => ({ id: game.user.id, isGM: game.user.isGM });

/**
 * Assistants count.
 * @param {string} userId
 */
export const isGM = (userId) => game.users.get(userId)?.isGM ?? false;

export const moduleVersion = () => String(game.modules.get(MODULE_ID)?.version ?? "");

export const worldIdentity = () => ({ folder: String(game.world.id), title: text(game.world.title) });

/** @returns {Required<Pick<WorldFacts, "combats" | "players" | "edition" | "units" | "labels" | "tables" | "experience">> & {dcVisible: boolean}} */
export function readWorld() {
  return {
    combats: game.combats
      .map((combat) => combat.id)
      .sort()
      .slice(0, 10_000),
    players: Object.fromEntries(
      players()
        .slice(0, MOST_USERS)
        .map((user) => [user.id, { name: name(user.name), online: user.active }]),
    ),
    edition: edition(),
    units: worldUnits(),
    labels: labels(),
    tables: rollTables(),
    experience: usesExperience(),
    dcVisible: isDcVisible(),
  };
}
