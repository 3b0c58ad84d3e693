import { findActor } from "../../foundry/actors.mjs";
import { isId, whole } from "../../foundry/bounds.mjs";

/** @import { Dice } from "../../../../schemas/incoming" */

/**
 * A halfling rerolls a 1 after the die has been chosen, so the new face counts even where `keep` would
 * pick another. In that case only the new face is reported.
 * @param {Dnd5e.D20Roll} roll
 * @param {"highest" | "lowest"} keep
 */
function facesOf({ dice: [{ results }] }, keep) {
  const faces = results.filter((die) => die.active || !die.rerolled).map(({ result }) => result);
  const chosen = keep === "highest" ? Math.max(...faces) : Math.min(...faces);
  const counted = results.find((die) => die.active)?.result ?? chosen;
  return counted === chosen ? faces : [counted];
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
