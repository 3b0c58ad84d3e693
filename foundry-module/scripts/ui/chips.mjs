// A modifier in a few words: its name, its number and its cause.
import { say, word } from "../language/words.mjs";
import { modifierContext } from "./breakdown.mjs";
import { rowContext } from "./card.mjs";
import { signed } from "./templates.mjs";

/** @import { CardRow, ModifierView, Phrase } from "../../../schemas/outgoing" */

/** @param {string | Phrase} label @param {string} value @param {string} cause */
const chip = (label, value, cause) => say(cause ? "chip.caused" : "chip.plain", { label, value, cause });

/**
 * A chip's cause is the two figures that were compared, or the GM's own reason, or the creatures affected.
 * @param {Phrase | null | undefined} reason
 * @param {(string | Phrase)[]} names
 */
function causeOf(reason, names) {
  const { own, other, label } = reason?.args ?? {};
  if (own !== undefined && other !== undefined) return say("chip.versus", { own, other });
  return word(label || names);
}

/** @param {ModifierView} modifier */
export function modifierChip(modifier) {
  const context = modifierContext(modifier);
  const cause = modifier.overridden ? say("tag.overridden") : causeOf(modifier.reason, modifier.creatures);
  return { ...context, text: chip(context.label, context.figure, cause) };
}

/** @param {CardRow} row */
export const rowChip = (row) => ({
  ...rowContext(row),
  text: chip(row.label, signed(row.value), causeOf(row.reason, row.names)),
});
