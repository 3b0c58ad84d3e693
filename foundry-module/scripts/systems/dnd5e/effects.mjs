// The effects that a retreat gives: the group check's defence, a captive's mark, and injuries.
import { changesData, iconData } from "../../foundry/generation.mjs";
import { MODULE_ID } from "../../foundry/id.mjs";
import { isAtLeast } from "./version.mjs";

/** @import { AddCaptured, AddDefence, AddInjury } from "../../../../schemas/outgoing" */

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
const INJURIES = {
  leg: () => (isAtLeast("6") ? [HALF_SPEED] : []),
  arm: () =>
    ATTACKS.map((kind) => lowered(isAtLeast("6") ? `rolls.attack.${kind}.bonus` : `bonuses.${kind}.attack`)),
  head: () => [lowered(isAtLeast("6") ? "rolls.ability.check.bonus" : "bonuses.abilities.check")],
};

const DEFENCE = [
  { key: "system.abilities.dex.save.roll.mode", type: "add", value: "1" },
  { key: "flags.midi-qol.magicResistance.all", type: "override", value: "1" },
];

/** @typedef {AddCaptured | AddDefence | AddInjury} AddEffect */

/** @param {AddEffect} command */
function kindOf(command) {
  if ("injury" in command) {
    const { injury } = command;
    const words = [`FOF.injury.name.${injury}`, `FOF.injury.${injury}`];
    const status = injury === "leg" ? "lame" : "injury";
    return { words, status, icon: "bleeding", changes: INJURIES[injury]() };
  }
  if (command.op === "add_defence") {
    const words = ["FOF.defence.name", "FOF.defence.description"];
    // The status is not `dodging`: nothing that ends a real Dodge should end this, nor the other way round.
    return { words, status: "defence", icon: "dodging", changes: DEFENCE };
  }
  // A captive's mark does not say whose captive.
  return { words: ["FOF.fate.captured", "FOF.end.effect"], status: "captured", icon: "restrained" };
}

/** @param {AddEffect} command */
export function effectData(command) {
  const { words, status, icon, changes = [] } = kindOf(command);
  const [name, description] = words.map((key) => game.i18n.localize(key));
  return {
    _id: command.id,
    name,
    description,
    img: `systems/dnd5e/icons/svg/statuses/${icon}.svg`,
    statuses: [`${MODULE_ID}-${status}`],
    flags: { [MODULE_ID]: { receipt: command.receipt, ...(status === "defence" && { defence: true }) } },
    ...iconData(),
    ...changesData(changes),
  };
}
