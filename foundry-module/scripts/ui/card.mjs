import { renderTemplate } from "./templates.mjs";

/** @import { Card } from "../../../schemas/outgoing" */

const JOINER = "\u2060";

/**
 * Foundry and dnd5e turn `[[/r 1d20]]`, `@UUID[…]` and addresses in a message's text into rolls and links,
 * however it was escaped. An invisible joiner breaks each pattern. The template itself holds none of them.
 * @param {Card} card
 */
export async function renderCard(card) {
  const html = await renderTemplate("card", card);
  return html
    .replaceAll("[", `${JOINER}[`)
    .replaceAll("://", `:${JOINER}//`)
    .replace(/\s*\n\s*/g, " ")
    .trim();
}
