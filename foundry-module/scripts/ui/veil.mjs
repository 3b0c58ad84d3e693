// Hides a card that gains a roll until its dice stop. Dice So Nice does so only for a new card.
import { diceSettled } from "../foundry/dice.mjs";

/** How many of each card's rolls have been seen to land. @type {Map<string, number>} */
const landed = new Map();

/** @param {Element} card @param {string} id @param {number} rolls */
export async function veilWhileRolling(card, id, rolls) {
  if (rolls > (landed.get(id) ?? rolls)) {
    card.classList.add("fof-veiled");
    await diceSettled(id);
    card.classList.remove("fof-veiled");
  }
  landed.set(id, Math.max(rolls, landed.get(id) ?? 0));
}
