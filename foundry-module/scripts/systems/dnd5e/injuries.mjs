// The effects that an injury leaves, until someone removes them.
import { changesData, iconData } from "../../foundry/generation.mjs";
import { MODULE_ID } from "../../foundry/id.mjs";
import { WAYS } from "./creature/speed-changes.mjs";
import { isAtLeast } from "./version.mjs";

/** @import { AddInjury } from "../../../../schemas/outgoing" */

const ATTACKS = ["mwak", "rwak", "msak", "rsak"];
// Foundry multiplies before it adds, which would leave a monk's extra speed whole.
const AFTER_ALL_OTHERS = 60;

/** @param {string} field */
const halved = (field) => ({
  key: `system.attributes.movement.${field}`,
  type: "multiply",
  value: "0.5",
  priority: AFTER_ALL_OTHERS,
});

/** @param {string} field */
const lowered = (field) => ({ key: `system.${field}`, type: "add", value: "-2" });

/** dnd5e 6 has moved each of these fields. */
const CHANGES = {
  leg: () => (isAtLeast("6") ? ["multiplier"] : WAYS).map(halved),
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
    statuses: [`${MODULE_ID}-injury`],
    flags: { [MODULE_ID]: { receipt } },
    ...iconData(),
    ...changesData(CHANGES[injury]()),
  };
}
