import { asActor, findActor } from "../../foundry/actors.mjs";
import { isId, whole } from "../../foundry/bounds.mjs";
import { withHooks } from "../../foundry/hooks.mjs";

/** @import { Dice } from "../../../../schemas/incoming" */

/**
 * A halfling rerolls a 1 after the die has been chosen, so the new face counts even where `keep` would
 * pick another. In that case only the new face is reported.
 * @param {Dnd5e.D20Roll} roll
 * @param {"highest" | "lowest"} keep
 */
function facesOf({ dice }, keep) {
  // midi-qol answers a check that fails by itself with a roll that has no dice.
  if (!dice.length) return [];
  const [{ results }] = dice;
  const faces = results.filter((die) => die.active || !die.rerolled).map(({ result }) => result);
  const chosen = keep === "highest" ? Math.max(...faces) : Math.min(...faces);
  const counted = results.find((die) => die.active)?.result ?? chosen;
  return counted === chosen ? faces : [counted];
}

/**
 * midi-qol throws 3D dice itself, with no message. Our card shows them, to those who may see them.
 * @param {string | null} messageId
 * @param {{blind?: boolean, users?: unknown[] | null}} throwing
 */
function hideDice(messageId, throwing) {
  if (!messageId) Object.assign(throwing, { blind: true, users: [game.user.id] });
}

/**
 * dnd5e's own check, with its dialog and with no message.
 * @param {{actor: string, skill: string, ability: string, advantage: boolean}} check
 * @param {{configure?: boolean}} [dialog] dnd5e's dialog options.
 * @returns {Promise<Dice | null>} Null if it was cancelled, or the actor is gone.
 */
export async function rollCheck({ actor: uuid, skill, ability, advantage }, dialog = {}) {
  const actor = findActor(uuid);
  const config = ability ? { ability } : {};
  const silent = { create: false };
  // The advantage is added once the roll is under way. If it is passed in, midi-qol may drop its own.
  const help = (/** @type {Dnd5e.RollConfig} */ check) => {
    if (advantage && check.subject === actor) check.advantage = true;
  };
  const rolls = await withHooks({ "dnd5e.preRollAbilityCheckV2": help, diceSoNiceRollStart: hideDice }, () =>
    skill
      ? actor?.rollSkill({ ...config, skill }, dialog, silent)
      : actor?.rollAbilityCheck(config, dialog, silent),
  );
  return rolls?.[0] ? diceOf(rolls[0], ability) : null;
}

/**
 * dnd5e's own saving throw, with no dialog and no message. A guest's actor may be in a compendium.
 * @param {{actor: string, ability: string}} save
 * @returns {Promise<Dice | null>} Null if the actor is gone, or another module stopped the roll.
 */
export async function rollSave({ actor: uuid, ability }) {
  const actor = asActor(await fromUuid(uuid).catch(() => null));
  const rolls = await withHooks({ diceSoNiceRollStart: hideDice }, () =>
    actor?.rollSavingThrow({ ability }, { configure: false }, { create: false }),
  );
  return rolls?.[0] ? diceOf(rolls[0], ability) : null;
}

/** @param {Dnd5e.D20Roll} roll @param {string} ability The one that was asked for. @returns {Dice} */
function diceOf(roll, ability) {
  const used = roll.data?.abilityId ?? ability;
  const keep = roll.options.advantageMode === 1 ? "highest" : "lowest";
  return {
    faces: facesOf(roll, keep)
      .slice(0, 3)
      .map((face) => Math.min(Math.max(whole(face), 1), 20)),
    keep,
    total: whole(roll.total),
    ability: isId(used) ? used : null,
  };
}
