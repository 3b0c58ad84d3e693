// The world's roll tables. Rolling on one writes nothing: Python first records the result.
import { MOST_LISTED, name, text } from "./bounds.mjs";
import { writeOnce } from "./write/outcomes.mjs";

/** @import { Thrown } from "../../../schemas/incoming" */
/** @import { MarkDrawn } from "../../../schemas/outgoing" */

const MOST_DRAWN = 20;
const LONGEST_RESULT = 4_000;

/** Their names, by id. */
export const rollTables = () =>
  Object.fromEntries(game.tables.contents.slice(0, MOST_LISTED).map((table) => [table.id, name(table.name)]));

/** A link becomes its label, and an inline roll its formula. A secret block is left out. @param {string} html */
function plainText(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const unseen of body.querySelectorAll(".secret:not(.revealed), script, style")) unseen.remove();
  for (const block of body.querySelectorAll("p, br, li, div, td")) block.after(" ");
  return String(body.textContent)
    .replace(/(?:[@&]\w+\[[^\]]*\]|\[\[[^\]]*\]\])\{([^}]*)\}/g, "$1")
    .replace(/\[\[(?:\/\w+ )?([^\]]*)\]\]|&\w+\[([^\]]*)\]/g, "$1$2")
    .replace(/\s+/g, " ")
    .trim();
}

/** @param {TableResult.Implementation} result */
function wordsOf(result) {
  const parts = [result.name, plainText(result.description ?? "")].filter(Boolean);
  return text(parts.join(": "), LONGEST_RESULT) || "?";
}

/** It waits on a person if they roll by hand. @param {string} id @returns {Promise<Thrown>} */
export async function rollOnTable(id) {
  const table = game.tables.get(id);
  // Foundry throws at a formula that is wrong, and at tables that draw from each other.
  const draw = await table?.roll().catch(() => null);
  const results = draw?.results.slice(0, MOST_DRAWN) ?? [];
  const usedUp = results.filter(({ parent }) => parent && !parent.replacement && !parent.pack);
  return { drawn: results.map(wordsOf), used_up: usedUp.map(({ uuid }) => uuid) };
}

/** @param {MarkDrawn} command */
export function markDrawn({ results, drawn }) {
  const find = (/** @type {string} */ uuid) =>
    /** @type {TableResult.Implementation | null} */ (fromUuidSync(uuid));
  const toChange = () => results.flatMap((uuid) => find(uuid) ?? []).filter((each) => each.drawn !== drawn);
  const isDone = () => !toChange().length;
  return writeOnce(isDone, async () => {
    for (const result of toChange()) await result.update({ drawn });
  });
}
