// dnd5e module/data/region-behavior/difficult-terrain.mjs
import { stern } from "../core/stern.mjs";
import { getProperty } from "../core/utils.mjs";
import { RegionBehavior } from "../documents/scene.mjs";

function difficultTerrain({ magical = false, types = [], ignoredDispositions = [] }) {
  return stern("DifficultTerrain", {
    magical,
    types: new Set(types),
    ignoredDispositions: new Set(ignoredDispositions),
    _getTerrainEffects(token) {
      const ignored =
        getProperty(token.actor, "system.attributes.movement.ignoredDifficultTerrain") ?? new Set();
      const exempt =
        ignoredDispositions.includes(token.disposition) ||
        ignored.has("all") ||
        ignored.has(magical ? "magical" : "nonmagical") ||
        (types.length > 0 && types.every((type) => ignored.has(type)));
      return exempt ? [] : [{ name: "difficultTerrain" }];
    },
  });
}

export class RegionBehavior5e extends RegionBehavior {
  _initialize() {
    super._initialize();
    if (this.type === "dnd5e.difficultTerrain") this.system = difficultTerrain(this.system);
  }
}
