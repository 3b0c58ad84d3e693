import { isId, whole } from "./bounds.mjs";
import { findActor } from "./system.mjs";

/** @import { Dice } from "../../../schemas/incoming" */

// Dice So Nice takes about three seconds, and in a hidden tab may never say that it is done.
const LONGEST_THROW_MS = 8_000;

/**
 * Rolls with no message. It waits on a person if they roll by hand.
 * @param {number} count
 */
export async function rollD20s(count) {
  const roll = await new Roll(count === 2 ? "2d20kl" : `${count}d20`).evaluate();
  return roll.dice[0].results.map(({ result }) => result);
}

/**
 * dnd5e's own check, with its dialog and with no message.
 * @param {{actor: string, skill: string, ability: string, advantage: boolean}} check
 * @param {{configure?: boolean}} [dialog] dnd5e's dialog options.
 * @returns {Promise<Dice | null>} Null if it was cancelled, or the actor is gone.
 */
export async function rollCheck({ actor: uuid, skill, ability, advantage }, dialog = {}) {
  const actor = findActor(uuid);
  // `advantage: false` would take away an advantage that the actor has anyway.
  const config = { ...(ability ? { ability } : {}), ...(advantage ? { advantage } : {}) };
  const silent = { create: false };
  const rolls = await (skill
    ? actor?.rollSkill({ ...config, skill }, dialog, silent)
    : actor?.rollAbilityCheck(config, dialog, silent));
  const roll = rolls?.[0];
  if (!roll) return null;
  const used = roll.data.abilityId ?? ability;
  // A halfling's rerolled 1 stays among the results. The die that counts is `active`, whatever else it is.
  const faces = roll.dice[0].results.filter((die) => die.active || !die.rerolled).map(({ result }) => result);
  return {
    faces: faces.slice(0, 3).map((face) => Math.min(Math.max(whole(face), 1), 20)),
    keep: roll.options.advantageMode === 1 ? "highest" : "lowest",
    total: whole(roll.total),
    ability: isId(used) ? used : null,
  };
}

/**
 * Resolves once Dice So Nice has shown this message's dice.
 * @param {string} messageId
 * @returns {Promise<void>}
 */
export async function diceSettled(messageId) {
  const dice3d = Reflect.get(game, "dice3d");
  if (!dice3d || !game.messages.get(messageId)?.rolls.length) return;
  await new Promise((resolve) => {
    const timer = setTimeout(done, LONGEST_THROW_MS);
    const hook = Hooks.on("diceSoNiceRollComplete", (id) => void (id === messageId && done()));
    function done() {
      clearTimeout(timer);
      Hooks.off("diceSoNiceRollComplete", hook);
      resolve(undefined);
    }
    if (dice3d.waitFor3DAnimationByMessageID) {
      Promise.resolve(messageId)
        .then((id) => dice3d.waitFor3DAnimationByMessageID(id))
        .then(done, done);
    }
  });
}
