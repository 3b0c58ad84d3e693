// The checks of dnd5e's data. None of them writes.
import { changesData } from "../../../foundry/generation.mjs";
import { expect } from "../../../foundry/self-test/check.mjs";
import { of, ofEach, requireMembers } from "../../../foundry/self-test/members.mjs";
import { speedChange } from "../creature/speed-changes.mjs";
import { speedsOf, speedsWithout } from "../creature/speeds.mjs";
import { edition, labels, systemSetting, worldUnits } from "../settings.mjs";
import { isAtLeast } from "../version.mjs";

/** @import { Finding } from "../../../foundry/self-test/check.mjs" */

const DND5E_MEMBERS = [
  ...of("CONFIG.DND5E", "abilities skills conditionTypes activityActivationTypes"),
  ...of("CONFIG.DND5E.conditionEffects", "noMovement halfMovement crawl"),
  ...ofEach("Actor", "rollSkill rollAbilityCheck rollSavingThrow endConcentration"),
  ...ofEach("Combat", "_recoverUses"),
  "dnd5e.utils.simplifyBonus",
];

/** @type {Record<string, () => Finding>} */
export const READING_CHECKS = {
  "dnd5e's members": () => requireMembers(DND5E_MEMBERS),

  "dnd5e's settings"() {
    const keys = ["rulesVersion", "challengeVisibility", "metricLengthUnits"];
    const missing = keys.filter((key) => systemSetting(key) === undefined);
    expect("Settings that are missing", missing, []);
    const { ath, dex } = labels();
    expect("Athletics and Dexterity have names", Boolean(ath && dex), true);
    return `${edition()} rules, in ${worldUnits()}.`;
  },

  Statuses() {
    const absent = (/** @type {string} */ id) =>
      !Object.values(CONFIG.statusEffects).some((status) => status.id === id);
    expect("Statuses that are missing", ["dead", "frightened", "blinded", "dazed"].filter(absent), []);
  },

  "Normal speed"() {
    const halving = changesData([{ key: "system.attributes.movement.walk", type: "multiply", value: "0.5" }]);
    const speeds = { walk: "30", fly: "60" };
    /** @type {Dnd5e.Actor} */
    const unsaved = new /** @type {any} */ (CONFIG.Actor.documentClass)({
      name: "Self-test",
      type: "npc",
      system: { attributes: { movement: { ...(isAtLeast("6") ? { speeds } : speeds), units: "ft" } } },
      effects: [{ _id: foundry.utils.randomID(), name: "Slow", statuses: ["prone"], ...halving }],
    });
    expect("The speeds of a slowed, prone flier", speedsOf(unsaved), { walk: 15 });
    const normal = speedsWithout(unsaved, {
      status: () => true,
      change: (one) => !!speedChange(one, unsaved)?.lowers,
    });
    expect("Its normal speeds", normal, { walk: 30, fly: 60 });
  },
};
