// The data of the self-test's scratch actors. dnd5e migrates older shapes, but knows no newer ones.
import { isAtLeast } from "../version.mjs";

/** @param {string} type @param {string} [spends] */
function activities(type, spends) {
  const _id = foundry.utils.randomID();
  const targets = spends ? [{ type: spends, target: "", value: "1" }] : [];
  return {
    [_id]: {
      _id,
      type,
      consumption: { targets },
      uses: { max: spends === "activityUses" ? "2" : "", spent: 0 },
    },
  };
}

export function scratchCharacter() {
  /**
   * @param {string} name
   * @param {string} type
   * @param {object} system
   */
  const item = (name, type, system) => ({ _id: foundry.utils.randomID(), name, type, system });
  const prepared = isAtLeast("5.1")
    ? { method: "spell", prepared: 1 }
    : { preparation: { mode: "prepared", prepared: true } };
  const once = { max: "1", spent: 0, autoDestroy: true };
  return {
    type: "character",
    system: {
      attributes: { hp: { value: 9, max: 9 }, movement: { walk: 30 } },
      spells: { spell1: { value: 2, override: 2 } },
    },
    items: [
      item("Class", "class", { levels: 3, hd: { denomination: "d8", spent: 0 } }),
      item("Spell", "spell", {
        level: 1,
        ...prepared,
        properties: ["concentration"],
        activities: activities("utility"),
      }),
      item("Feature", "feat", {
        uses: { max: "3", spent: 0 },
        activities: activities("utility", "itemUses"),
      }),
      item("Trick", "feat", { activities: activities("utility", "activityUses") }),
      item("Scroll", "consumable", {
        type: { value: "scroll" },
        quantity: 1,
        uses: once,
        activities: activities("utility", "itemUses"),
      }),
      item("Club", "weapon", {
        type: { value: "simpleM" },
        quantity: 1,
        equipped: true,
        activities: activities("attack"),
      }),
    ],
  };
}

export function scratchMonster() {
  const attributes = { hp: { value: 9, max: 9, formula: "2d8" }, hd: { spent: 0 }, movement: { walk: 30 } };
  return { type: "npc", system: { attributes } };
}
