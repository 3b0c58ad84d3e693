// The effect that guards those who retreat by group check.
import { asActor } from "../../foundry/actors.mjs";
import { changesData, iconData } from "../../foundry/generation.mjs";
import { MODULE_ID } from "../../foundry/id.mjs";
import { isAtLeast } from "./version.mjs";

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

/**
 * Whether the save was asked for by the card of a spell or a magical item. One that is rolled from the sheet
 * does not say what it is against.
 * @param {Event | undefined} click
 */
function isAgainstMagic(click) {
  const card = /** @type {HTMLElement | null | undefined} */ (click?.target)?.closest?.("[data-message-id]");
  const message = /** @type {Dnd5e.Message | undefined} */ (
    game.messages.get(card?.getAttribute("data-message-id") ?? "")
  );
  const item = message?.getAssociatedItem();
  return item?.type === "spell" || Boolean(item?.system.properties?.has("mgc"));
}

/** @param {Dnd5e.RollConfig} save */
function gainsAdvantage({ subject, ability, event, hookNames = [] }) {
  if (!isDefended(subject) || hookNames.includes("concentration")) return false;
  // From dnd5e 5.1 the effect itself gives this one. Giving it twice would outweigh being restrained.
  return ability === "dex" ? !isAtLeast("5.1") : isAgainstMagic(event);
}

/** No field of an actor hinders its attackers, or helps only against magic, so the rolls are changed. */
export function registerDefence() {
  Hooks.on("dnd5e.preRollAttackV2", (config) => {
    // One roll serves every target. If any of them is not retreating, the attacker chooses in the dialog.
    const targets = [...game.user.targets];
    if (targets.length && targets.every((token) => isDefended(token.actor))) config.disadvantage = true;
  });
  Hooks.on("dnd5e.preRollSavingThrowV2", (config) => {
    if (gainsAdvantage(config)) config.advantage = true;
  });
}
