// The fields of each actor type, with their defaults (dnd5e module/data/actor and its templates/).
import { stern } from "../core/stern.mjs";
import { deepClone, getProperty, mergeObject } from "../core/utils.mjs";
import { DND5E } from "./config.mjs";
import { since } from "./version.mjs";

const each = (keys, make) => Object.fromEntries(keys.map((key) => [key, make(key)]));
const roll = () => ({ min: null, max: null, mode: 0 });

const ATTACKS = ["mwak", "rwak", "msak", "rsak"];

const SENSES = ["blindsight", "darkvision", "tremorsense", "truesight"];

export const SLOT_KEYS = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((level) => `spell${level}`);

const COMMON = {
  abilities: each(Object.keys(DND5E.abilities), () => ({
    value: 10,
    proficient: 0,
    bonuses: { check: "", save: "" },
    check: { roll: roll() },
    save: { roll: roll() },
  })),
  attributes: {
    hp: { value: 0, max: null, temp: null, tempmax: null },
    movement: { units: null, hover: false, ignoredDifficultTerrain: [] },
  },
  details: {},
  traits: { size: "med", ...each(["ci", "di", "dr", "dv"], () => ({ value: [], custom: "" })) },
};
const CREATURE = mergeObject(deepClone(COMMON), {
  attributes: { exhaustion: 0, concentration: { limit: 1 }, senses: { units: null, special: "" } },
  bonuses: { ...each(ATTACKS, () => ({ attack: "" })), abilities: { check: "", save: "", skill: "" } },
  details: { race: null },
  skills: each(Object.keys(DND5E.skills), (id) => ({
    value: 0,
    ability: DND5E.skills[id].ability,
    bonuses: { check: "" },
    roll: roll(),
  })),
  spells: each([...SLOT_KEYS, "pact"], () => ({ value: 0, override: null })),
});
const DEFAULTS = {
  character: mergeObject(deepClone(CREATURE), { attributes: { hp: { bonuses: {} } }, resources: {} }),
  npc: mergeObject(deepClone(CREATURE), {
    attributes: { hp: { formula: "" }, hd: { spent: 0 }, spell: { level: 0 } },
    details: { cr: 1, type: { value: "", swarm: "" } },
    resources: {
      legact: { max: 0, spent: 0 },
      legres: { max: 0, spent: 0 },
      lair: { value: false, inside: false },
    },
  }),
  vehicle: COMMON,
  group: { members: [], attributes: { travel: {} }, details: {} },
  encounter: { members: [] },
};

// What some actor types have and others lack, and so reads as undefined.
const OPTIONAL = {
  system: "abilities attributes bonuses details members resources scale skills spells traits",
  "system.attributes": "concentration exhaustion hd hp movement prof senses spell travel",
  "system.attributes.hp": "bonuses formula",
  "system.attributes.movement": "bonus fromSpecies multiplier special speeds",
  "system.details": "cr level race type xp",
  "system.resources": "lair legact legres",
  "system.traits": "",
};

/** dnd5e 6 module/data/actor/templates/{common,creature}.mjs. Its shims of the old places are left out. */
function moveFields(system) {
  Object.assign(system.attributes.movement, { speeds: {}, multiplier: 1 });
  system.conditions = {};
  system.bonuses = {};
  const withBonus = () => ({ ...roll(), bonus: "" });
  // The attacks' places are those of ActiveEffect5e.SHIM_FIELDS.
  system.rolls = { ability: each(["check", "save", "skill"], withBonus), attack: each(ATTACKS, withBonus) };
  for (const owner of Object.values({ ...system.abilities, ...system.skills })) owner.bonuses = {};
}

/** module/data/shared/senses-field.mjs: from 5.3 the ranges are in `ranges`. The old places' shims are left out. */
function placeRanges(senses) {
  const ranges = each(SENSES, (sense) => senses.ranges?.[sense] ?? senses[sense] ?? null);
  for (const key of [...SENSES, "ranges"]) delete senses[key];
  Object.assign(senses, since("5.3") ? { ranges } : ranges);
}

export function withDefaults(type, stored) {
  const defaults = deepClone(DEFAULTS[type] ?? {});
  if (defaults.traits && since("6")) moveFields(defaults);
  const system = mergeObject(defaults, stored);
  if (system.attributes?.senses) placeRanges(system.attributes.senses);
  if (!system.traits) return system;
  const { movement } = system.attributes;
  movement.ignoredDifficultTerrain = new Set(movement.ignoredDifficultTerrain);
  if (!since("5.1")) delete movement.ignoredDifficultTerrain;
  system.traits.ci.value = new Set(system.traits.ci.value);
  return system;
}

export function makeStern(actor) {
  for (const [path, absent] of Object.entries(OPTIONAL)) {
    const object = getProperty(actor, path);
    if (object) stern(`actor.${path}`, object, absent.split(" "));
  }
}
