// The effects that an injury leaves, until someone removes them.
import { changesData, iconData } from "../../foundry/generation.mjs";
import { MODULE_ID } from "../../foundry/id.mjs";
import { isAtLeast } from "./version.mjs";

/** @import { AddInjury } from "../../../../schemas/outgoing" */

const ATTACKS = ["mwak", "rwak", "msak", "rsak"];
const LAME = `${MODULE_ID}-lame`;
// An effect that adds to the multiplier must come first, or its share would stay whole.
const AFTER_ALL_OTHERS = 60;
const HALF_SPEED = {
  key: "system.attributes.movement.multiplier",
  type: "multiply",
  value: "0.5",
  priority: AFTER_ALL_OTHERS,
};

/**
 * Before dnd5e 6 no change can halve every speed: one that refers to walking would be halved twice, and a
 * bonus to all of them not at all. So dnd5e is told that our status halves speed, as exhaustion does.
 */
export function registerInjuries() {
  if (!isAtLeast("6")) CONFIG.DND5E.conditionEffects.halfMovement?.add(LAME);
}

/** @param {string} field */
const lowered = (field) => ({ key: `system.${field}`, type: "add", value: "-2" });

/** dnd5e 6 has moved each of these fields. */
const CHANGES = {
  leg: () => (isAtLeast("6") ? [HALF_SPEED] : []),
  arm: () =>
    ATTACKS.map((kind) => lowered(isAtLeast("6") ? `rolls.attack.${kind}.bonus` : `bonuses.${kind}.attack`)),
  head: () => [lowered(isAtLeast("6") ? "rolls.ability.check.bonus" : "bonuses.abilities.check")],
};

/** @param {AddInjury} command */
export function injuryData({ id, injury, receipt }) {
  return {
    _id: id,
    name: game.i18n.localize(`FOF.injury.name.${injury}`),
    description: game.i18n.localize(`FOF.injury.${injury}`),
    img: "systems/dnd5e/icons/svg/statuses/bleeding.svg",
    statuses: [injury === "leg" ? LAME : `${MODULE_ID}-injury`],
    flags: { [MODULE_ID]: { receipt } },
    ...iconData(),
    ...changesData(CHANGES[injury]()),
  };
}
