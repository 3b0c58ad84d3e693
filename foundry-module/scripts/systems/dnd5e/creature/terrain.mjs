// What the Regions that a token stands in charge it.
import { systemSetting } from "../settings.mjs";
import { isAtLeast } from "../version.mjs";
import { WAYS } from "./speed-changes.mjs";

/** @param {Dnd5e.Actor} actor @returns {Set<string>} */
function ignoredBy(actor) {
  if (!isAtLeast("5.1")) return new Set();
  const ignored = actor.system.attributes.movement.ignoredDifficultTerrain;
  if (!(ignored instanceof Set)) throw new TypeError("The terrain that it ignores cannot be read.");
  return ignored;
}

/**
 * Only nonmagical terrain is asked about, since that is what a GM means by a difficult battlefield.
 * @param {Dnd5e.Actor} actor
 */
export const ignoresDifficultTerrain = (actor) =>
  ignoredBy(actor).has("all") || ignoredBy(actor).has("nonmagical");

/**
 * @param {Dnd5e.TerrainBehavior} terrain
 * @param {number} disposition
 * @param {Set<string>} ignored
 */
function spares({ ignoredDispositions, magical, types }, disposition, ignored) {
  if (ignoredDispositions.has(disposition) || ignored.has("all")) return true;
  if (ignored.has(magical ? "magical" : "nonmagical")) return true;
  return types.size > 0 && [...types].every((type) => ignored.has(type));
}

// In dnd5e 5.1 the setting was `disableMovementAutomation`.
export const isTerrainAutomated = () =>
  systemSetting("movementAutomation") !== "none" && !systemSetting("disableMovementAutomation");

/**
 * A cost of null means that the Region is impassable.
 * @param {Record<string, number | null | undefined>} difficulties
 * @param {Fof.Way} way
 */
function costsExtra(difficulties, way) {
  const cost = way === "climb" && !(way in difficulties) ? difficulties.walk : difficulties[way];
  return cost === null || (cost ?? 1) > 1;
}

/** @param {TokenDocument.Implementation} token @param {Dnd5e.Actor} actor */
export function costlyWays(token, actor) {
  const costly = new Set();
  for (const region of token.regions ?? []) {
    for (const behavior of region.behaviors) {
      if (behavior.disabled) continue;
      const { type, system } = /** @type {{type: string, system: any}} */ (behavior);
      if (type === "modifyMovementCost") {
        for (const way of WAYS) if (costsExtra(system.difficulties, way)) costly.add(way);
      } else if (type === "dnd5e.difficultTerrain") {
        if (!spares(system, token.disposition, ignoredBy(actor)) && isTerrainAutomated()) return [...WAYS];
      }
    }
  }
  return WAYS.filter((way) => costly.has(way));
}
