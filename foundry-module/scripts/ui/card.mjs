// A card is drawn from its data for each reader. The HTML in the message is for when the module is off.
import { say, word } from "../language/words.mjs";
import { fillTemplate, renderTemplate } from "./templates.mjs";

/** @import { Card, CardRow, CardSide } from "../../../schemas/outgoing" */

/** @type {Record<string, string>} */
const TONES = { "+": "bonus", "-": "penalty" };
const JOINER = "\u2060";

/** A reason that holds for a whole Force needs no list of its names. @param {CardRow} row */
function whyOf({ reason, names }) {
  if (!reason) return word(names);
  const { count, of } = reason.args;
  const isAll = of !== undefined && count === of;
  if (isAll && reason.key === "reason.terrain.lacking") return say("chip.lacking.they", reason.args);
  return names.length && !(isAll && count !== 1) ? say("chip.reason", { reason, names }) : word(reason);
}

/** @param {CardRow} row */
export const rowContext = (row) => ({ ...row, why: whyOf(row), tone: TONES[row.value[0]] ?? "nothing" });

/** @param {CardSide} side @param {CardSide} [above] The same Force's roll against the last opponent. */
function sideContext(side, above) {
  const repeated = JSON.stringify(side.rows) === JSON.stringify(above?.rows);
  const kept = side.dice.indexOf(Math.min(...side.dice));
  return {
    ...side,
    dice: side.dice.map((face, index) => ({ face, dropped: index !== kept })),
    rows: repeated ? [] : side.rows.map(rowContext),
  };
}

/** @param {Card} card */
const cardContext = (card) => ({
  ...card,
  pairings: card.pairings.map(({ flight, fight }, index) => [
    sideContext(flight, card.pairings[index - 1]?.flight),
    ...(fight ? [sideContext(fight)] : []),
  ]),
});

/**
 * Foundry and dnd5e turn `[[/r 1d20]]`, `@UUID[…]` and addresses in a message's text into rolls and links,
 * however it was escaped. An invisible joiner breaks each pattern.
 * @param {string} html
 */
export const disarmed = (html) => html.replaceAll("[", `${JOINER}[`).replaceAll("://", `:${JOINER}//`);

/** The template itself holds nothing that would be disarmed. @param {Card} card */
export async function renderCard(card) {
  const html = await renderTemplate("card", cardContext(card));
  return disarmed(html)
    .replace(/\s*\n\s*/g, " ")
    .trim();
}

/** Whether this version has words for every phrase in it. @param {unknown} data @returns {boolean} */
function canWord(data) {
  if (typeof data !== "object" || !data) return true;
  const unknown = "key" in data && "args" in data && !game.i18n.has(`FOF.${data.key}`);
  return !unknown && Object.values(data).every(canWord);
}

/**
 * Words a card anew for this reader. A card that this version cannot word keeps its stored HTML.
 * @param {Element} element
 * @param {string | undefined} stored
 */
export function redrawCard(element, stored) {
  /** @type {Card | undefined} */
  const card = stored && JSON.parse(stored);
  if (!card || !canWord(card)) return;
  const fresh = element.ownerDocument.createElement("template");
  fresh.innerHTML = fillTemplate("card", cardContext(card));
  element.replaceChildren(...(fresh.content.firstElementChild?.childNodes ?? []));
}
