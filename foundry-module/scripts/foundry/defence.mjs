// Finds the Retreating effects that a retreat has left behind.
import { isDefence } from "../systems/dnd5e/index.mjs";
import { anyEffect, deleteEffects } from "./effects.mjs";

export const hasDefences = () => anyEffect(isDefence);

/** @returns {Promise<number>} How many were removed. */
export const clearDefences = () => deleteEffects(isDefence);
