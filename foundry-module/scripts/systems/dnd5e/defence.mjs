// The effect that guards those who retreat by group check.
import { asActor } from "../../foundry/actors.mjs";
import { changesData, iconData } from "../../foundry/generation.mjs";
import { MODULE_ID } from "../../foundry/id.mjs";

/** @param {Fof.Flags | undefined} flags */
export const isDefence = (flags) => flags?.defence === true;

/** @param {string} id @param {string} receipt */
export function defenceData(id, receipt) {
  return {
    _id: id,
    name: game.i18n.localize("FOF.defence.name"),
    description: game.i18n.localize("FOF.defence.description"),
    img: "systems/dnd5e/icons/svg/statuses/dodging.svg",
    // Not `dodging`: nothing that ends a real Dodge should end this, nor the other way round.
    statuses: [`${MODULE_ID}-defence`],
    flags: { [MODULE_ID]: { defence: true, receipt } },
    ...iconData(),
    ...changesData([
      { key: "system.abilities.dex.save.roll.mode", type: "add", value: "1" },
      { key: "flags.midi-qol.magicResistance.all", type: "override", value: "1" },
    ]),
  };
}

/** @param {unknown} actor */
export const isDefended = (actor) =>
  !!asActor(actor)?.appliedEffects.some(({ flags }) => isDefence(flags[MODULE_ID]));

/** No field of an actor gives its attackers disadvantage, so the attack itself is changed. */
export function registerDefence() {
  Hooks.on("dnd5e.preRollAttackV2", (config) => {
    // One roll serves every target. If any of them is not retreating, the attacker chooses in the dialog.
    const targets = [...game.user.targets];
    if (targets.length && targets.every((token) => isDefended(token.actor))) config.disadvantage = true;
  });
}
