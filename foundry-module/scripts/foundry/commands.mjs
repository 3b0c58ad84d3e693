import { cause } from "./bounds.mjs";
import { tagScene } from "./ground.mjs";
import { within } from "./promises.mjs";
import { markDrawn } from "./roll-tables.mjs";
import { addDead, addEffect, clearEffects, tagActor } from "./write/actors.mjs";
import { putCard } from "./write/card.mjs";
import { useFeature, withdrawFeature } from "./write/castings.mjs";
import { endCombat, readCombat, restoreCombat } from "./write/combat.mjs";
import { mend, unmend } from "./write/mends.mjs";
import { endConcentration, readConcentration, resumeConcentration } from "./write/concentration.mjs";
import { readResources, readVitals, refund, spend } from "./write/payments.mjs";
import { hideTokens } from "./write/tokens.mjs";
import * as tracker from "./write/tracker.mjs";

/** @typedef {{renderCard: Fof.RenderCard}} Helpers */

/** @type {Record<NonNullable<Fof.Command["op"]>, (command: any, helpers: Helpers) => Fof.Outcome | Promise<Fof.Outcome>>} */
const OPS = {
  put_card: putCard,
  read_resources: readResources,
  read_vitals: readVitals,
  mark_drawn: markDrawn,
  spend,
  refund,
  read_concentration: readConcentration,
  end_concentration: endConcentration,
  resume_concentration: resumeConcentration,
  use_feature: useFeature,
  withdraw_feature: withdrawFeature,
  add_dead: addDead,
  add_captured: addEffect,
  add_defence: addEffect,
  add_injury: addEffect,
  clear_effects: clearEffects,
  tag_actor: tagActor,
  tag_scene: tagScene,
  mend,
  unmend,
  end_turn: tracker.endTurn,
  set_turn: tracker.setTurn,
  read_combatants: tracker.readCombatants,
  remove_combatants: tracker.removeCombatants,
  restore_combatants: tracker.restoreCombatants,
  end_combat: endCombat,
  hide_tokens: hideTokens,
  read_combat: readCombat,
  restore_combat: restoreCombat,
};

// A write whose answer was lost with Foundry's socket never settles, and must not hold up the rest for ever.
const LONGEST_WRITE_MS = 30_000;

/** @type {Promise<unknown>} */
let previous = Promise.resolve();

/**
 * @param {Fof.Command} command
 * @param {Helpers} helpers
 * @returns {Promise<Fof.Outcome>}
 */
async function attempt(command, helpers) {
  try {
    const { op } = command;
    if (!op || !Object.hasOwn(OPS, op)) throw new Error(`There is no command "${op}".`);
    return await OPS[op](command, helpers);
  } catch (error) {
    return { status: "refused", detail: cause(error) };
  }
}

/**
 * Never throws. Commands run one at a time: after a reconnection, one can arrive again while its write
 * is in flight.
 * @param {Fof.Command} command
 * @param {Helpers} helpers
 */
export function carryOut(command, helpers) {
  const outcome = previous.then(() => attempt(command, helpers));
  previous = within(LONGEST_WRITE_MS, outcome);
  return outcome;
}
