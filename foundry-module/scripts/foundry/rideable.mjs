// Who rides whom, by the flags of the module Rideable (github.com/Saibot393/Rideable).
import { isSwitchedOff } from "./other-modules.mjs";

/** @param {TokenDocument.Implementation} token @returns {Dnd5e.Source} */
const flagsOf = (token) => /** @type {Dnd5e.Source} */ (token.flags).Rideable ?? {};

/**
 * Rideable lists a grappled creature and a perched familiar as riders too.
 * @param {TokenDocument.Implementation} token
 * @returns {TokenDocument.Implementation | undefined}
 */
export function mountOf(token) {
  const { RidingFlag, GrappledFlag, FamiliarRidingFlag } = flagsOf(token);
  if (!RidingFlag || GrappledFlag || FamiliarRidingFlag || isSwitchedOff("Rideable")) return undefined;
  return token.parent?.tokens.find(
    (other) => other !== token && flagsOf(other).RidersFlag?.includes(token.id),
  );
}
