// The way in to all that depends on dnd5e or its version. The rest of the module imports this file alone.
import { registerDefence } from "./defence.mjs";
import { registerInjuries } from "./effects.mjs";
import { registerDazed } from "./statuses.mjs";

export { openAward, usesExperience } from "./award.mjs";
export { combatantSource, finishCombat, restoreTurnBound } from "./combat.mjs";
export { displacedConcentration, savedConcentration } from "./concentration.mjs";
export { readActor, whyNotCreature } from "./creature/actor.mjs";
export { isMount, isStock, isSummoned } from "./creature/kinds.mjs";
export { isDefence } from "./defence.mjs";
export { effectData } from "./effects.mjs";
export { loadLinkedEffects } from "./features/linked-effects.mjs";
export { resourcesOf, stockOf } from "./features/resources.mjs";
export { membersOf, primaryParty } from "./groups.mjs";
export { hitPointsOf, relapse, revival } from "./hit-points.mjs";
export { itemOf, useUncharged } from "./features/usage.mjs";
export { findPaidPool } from "./pools/pools.mjs";
export { rollCheck, rollSave } from "./rolls.mjs";
export { scratchCharacter, scratchMonster } from "./self-test/actors.mjs";
export { AFTERMATH_CHECKS } from "./self-test/aftermath.mjs";
export { READING_CHECKS } from "./self-test/data.mjs";
export { SPENDING_CHECKS } from "./self-test/payments.mjs";
export { PLAYING_CHECKS } from "./self-test/play.mjs";
export { edition, isDcVisible, isDnd5e, labels, worldUnits } from "./settings.mjs";
export { SHELVED_EFFECTS } from "./shapes.mjs";
export { statusNames, systemTerm } from "./terms.mjs";
export { NEWEST_MAJOR, systemMajor } from "./version.mjs";
export { vitalsOf } from "./vitals.mjs";

/** Call in `init`. */
export function registerSystem() {
  registerDazed();
  registerDefence();
  registerInjuries();
}
