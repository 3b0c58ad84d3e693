// dnd5e module/config.mjs, with labels as they read once localised.
import { stern } from "../core/stern.mjs";

export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const table = (entries, make) => Object.fromEntries(entries.map((entry) => [entry[0], make(...entry)]));
const rows = (text) => text.split(",").map((row) => row.trim().split(/\s+/));

/** dnd5e module/utils.mjs, staticID */
export const statusEffectId = (status) => `dnd5e${status}`.padEnd(16, "0").slice(0, 16);

const INCAPACITATES = { statuses: ["incapacitated"] };
const EXTRAS = {
  exhaustion: { levels: 6, reduction: { rolls: 2, speed: 5 } },
  paralyzed: INCAPACITATES,
  petrified: INCAPACITATES,
  stunned: INCAPACITATES,
  unconscious: { ...INCAPACITATES, riders: ["prone"] },
  sleeping: { statuses: ["incapacitated", "unconscious"] },
};

function statuses(ids, shared = {}) {
  const entry = (id) => ({
    name: capitalise(id),
    img: `systems/dnd5e/icons/svg/statuses/${id}.svg`,
    ...shared,
    ...EXTRAS[id],
  });
  return Object.fromEntries(ids.split(/\s+/).map((id) => [id, entry(id)]));
}

export const ENCUMBRANCE = statuses("encumbered heavilyEncumbered exceedingCarryingCapacity", { hud: false });

export const DND5E = stern("CONFIG.DND5E", {
  abilities: table(
    rows("str Strength, dex Dexterity, con Constitution, int Intelligence, wis Wisdom, cha Charisma"),
    (abbreviation, label) => ({ label, abbreviation, fullKey: label.toLowerCase() }),
  ),
  skills: table(
    rows(`acr dex Acrobatics, ani wis Animal Handling, arc int Arcana, ath str Athletics, dec cha Deception,
      his int History, ins wis Insight, itm cha Intimidation, inv int Investigation, med wis Medicine,
      nat int Nature, prc wis Perception, prf cha Performance, per cha Persuasion, rel int Religion,
      slt dex Sleight of Hand, ste dex Stealth, sur wis Survival`),
    (_id, ability, ...words) => ({ label: words.join(" "), ability }),
  ),
  actorSizes: {
    tiny: { label: "Tiny", hitDie: 4, token: 0.5, numerical: 0 },
    sm: { label: "Small", hitDie: 6, numerical: 1 },
    med: { label: "Medium", hitDie: 8, numerical: 2 },
    lg: { label: "Large", hitDie: 10, token: 2, numerical: 3 },
    huge: { label: "Huge", hitDie: 12, token: 3, numerical: 4 },
    grg: { label: "Gargantuan", hitDie: 20, token: 4, numerical: 5 },
  },
  movementTypes: {
    walk: { label: "Speed" },
    burrow: { label: "Burrow" },
    climb: { label: "Climb", walkFallback: true },
    fly: { label: "Fly" },
    jump: { label: "Jump", hidden: true },
    swim: { label: "Swim", walkFallback: true },
  },
  damageTypes: Object.fromEntries(
    "Acid Bludgeoning Cold Fire Force Lightning Necrotic Piercing Poison Psychic Radiant Slashing Thunder"
      .split(" ")
      .map((label) => [label.toLowerCase(), { label }]),
  ),
  activityActivationTypes: { action: {}, bonus: {}, reaction: {}, legendary: {}, mythic: {} },
  movementUnits: {
    ft: { label: "Feet", abbreviation: "ft", conversion: 1, type: "imperial" },
    mi: { label: "Miles", abbreviation: "mi", conversion: 5280, type: "imperial" },
    m: { label: "Meters", abbreviation: "m", conversion: 10 / 3, type: "metric" },
    km: { label: "Kilometers", abbreviation: "km", conversion: 10000 / 3, type: "metric" },
  },
  spellcasting: {
    atwill: { label: "At-Will" },
    innate: { label: "Innate" },
    ritual: { label: "Ritual Only" },
    pact: { label: "Pact Magic", slots: true, prepares: true },
    spell: { label: "Spellcasting", slots: true, prepares: true },
  },
  conditionTypes: {
    ...statuses(`blinded charmed deafened exhaustion frightened grappled incapacitated invisible paralyzed
      petrified poisoned prone restrained stunned unconscious`),
    ...statuses(
      `bleeding burning cursed dehydration diseased falling malnutrition silenced suffocation
      surprised transformed`,
      { pseudo: true },
    ),
  },
  statusEffects: statuses(`burrowing concentrating coverHalf coverThreeQuarters coverTotal dead dodging
    ethereal flying hiding hovering marked sleeping stable`),
  conditionEffects: {
    noMovement: new Set(["exhaustion-5", "grappled", "paralyzed", "petrified", "restrained", "unconscious"]),
    halfMovement: new Set(["exhaustion-2"]),
    crawl: new Set(["prone", "exceedingCarryingCapacity"]),
    halfHealth: new Set(["exhaustion-4"]),
    abilityCheckDisadvantage: new Set(["poisoned", "exhaustion-1"]),
    abilitySaveDisadvantage: new Set(["exhaustion-3"]),
    dexteritySaveDisadvantage: new Set(["restrained"]),
  },
});
