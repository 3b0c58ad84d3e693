// The checks of dnd5e's data. None of them writes.
import { changesData } from "../../../foundry/generation.mjs";
import { expect } from "../../../foundry/self-test/check.mjs";
import { of, ofEach, requireMembers } from "../../../foundry/self-test/members.mjs";
import { speedChange, WAYS } from "../creature/speed-changes.mjs";
import { speedsOf, speedsWithout } from "../creature/what-if.mjs";
import { edition, labels, systemSetting, worldUnits } from "../settings.mjs";

/** @import { Finding } from "../../../foundry/self-test/check.mjs" */

const DND5E_MEMBERS = [
  ...of("CONFIG.DND5E", "abilities skills conditionTypes.exhaustion.reduction.rolls"),
  ...of("CONFIG.DND5E.conditionEffects", "noMovement halfMovement crawl"),
  ...ofEach("Actor", "rollSkill rollAbilityCheck"),
  "dnd5e.utils.simplifyBonus",
];

const NUMBERS = {
  both: [
    ...WAYS.map((way) => `attributes.movement.${way}`),
    "attributes.hp.effectiveMax",
    "attributes.exhaustion",
  ],
  character: [
    "details.level",
    "abilities.dex.mod",
    "abilities.dex.checkBonus",
    "skills.ath.total",
    "spells.spell1.value",
  ],
  npc: ["resources.legact.max", "resources.legres.value", "attributes.hd.value"],
};

/** @type {Record<string, (creatures: () => Dnd5e.Actor[]) => Finding>} */
export const READING_CHECKS = {
  "dnd5e's members": () => requireMembers(DND5E_MEMBERS),

  "dnd5e's settings"() {
    const keys = ["rulesVersion", "challengeVisibility", "metricLengthUnits"];
    expect(
      "Settings that are missing",
      keys.filter((key) => systemSetting(key) === undefined),
      [],
    );
    const { ath, dex } = labels();
    expect("Athletics and Dexterity have names", Boolean(ath && dex), true);
    return `${edition()} rules, in ${worldUnits()}.`;
  },

  Statuses() {
    const absent = (/** @type {string} */ id) => !CONFIG.statusEffects.some((status) => status.id === id);
    expect("Statuses that are missing", ["dead", "frightened", "blinded", "dazed"].filter(absent), []);
  },

  "Normal speed"() {
    const halving = changesData([{ key: "system.attributes.movement.walk", type: "multiply", value: "0.5" }]);
    /** @type {Dnd5e.Actor} */
    const unsaved = new /** @type {any} */ (CONFIG.Actor.documentClass)({
      name: "Self-test",
      type: "npc",
      system: { attributes: { movement: { walk: 30, fly: 60, units: "ft" } } },
      effects: [{ _id: foundry.utils.randomID(), name: "Slow", statuses: ["prone"], ...halving }],
    });
    expect("The speeds of a slowed, prone flier", speedsOf(unsaved), { walk: 15 });
    const normal = speedsWithout(unsaved, {
      status: () => true,
      change: (one) => !!speedChange(one, unsaved)?.lowers,
    });
    expect("Its normal speeds", normal, { walk: 30, fly: 60 });
  },

  // The reader turns a missing number into 0, which would hide a field that dnd5e has renamed.
  "Actors' data"(creatures) {
    const actors = creatures();
    for (const actor of actors) {
      for (const path of [...NUMBERS.both, ...(actor.type === "npc" ? NUMBERS.npc : NUMBERS.character)]) {
        expect(`${actor.name}'s ${path}`, typeof foundry.utils.getProperty(actor.system, path), "number");
      }
    }
    return actors.length ? `${actors.length} checked.` : { note: "There is no creature to read." };
  },
};
