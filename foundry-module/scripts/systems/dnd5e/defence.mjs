// What the defence of those who retreat by group check does to rolls.
import { asActor } from "../../foundry/actors.mjs";
import { MODULE_ID } from "../../foundry/id.mjs";
import { isAtLeast } from "./version.mjs";

/** @param {Fof.Flags | undefined} flags */
export const isDefence = (flags) => flags?.defence === true;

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
