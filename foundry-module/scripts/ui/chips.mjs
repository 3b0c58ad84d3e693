// A modifier in a few words: its name, its number and its cause.
import { say, word } from "../language/words.mjs";
import { modifierContext } from "./breakdown.mjs";
import { rowContext } from "./card.mjs";
import { signed } from "./templates.mjs";

/** @import { CardRow, ModifierView, Phrase } from "../../../schemas/outgoing" */

/** @param {string | Phrase} label @param {string} value @param {string} cause */
const chip = (label, value, cause) => say(cause ? "chip.caused" : "chip.plain", { label, value, cause });

const NAMES_ON_A_CHIP = 3;

/** The creatures affected, or how many they are. @param {Phrase["args"]} args @param {(string | Phrase)[]} names */
function affected({ count, of }, names) {
  if (of === undefined || Number(count) <= 1) return word(names);
  if (count === of) return say("chip.everyone");
  return names.length > NAMES_ON_A_CHIP ? say("chip.some", { count, of }) : word(names);
}

/**
 * A chip's cause is the two figures that were compared, the way of moving that is lacking, the GM's own
 * reason, or the creatures affected.
 * @param {Phrase | null | undefined} reason
 * @param {(string | Phrase)[]} names
 * @param {"they" | "you"} whose A player's chips are about the reader's own Force.
 */
function causeOf(reason, names, whose) {
  const args = reason?.args ?? {};
  if (args.own !== undefined && args.other !== undefined)
    return say(args.units ? "chip.paces" : "chip.versus", args);
  if (reason?.key !== "reason.terrain.lacking") return args.label ? word(args.label) : affected(args, names);
  if (args.count === args.of) return say(`chip.lacking.${whose}`, args);
  return say("chip.lacking.some", { ...args, names: affected(args, names) });
}

/** @param {ModifierView} modifier */
export function modifierChip(modifier) {
  const context = modifierContext(modifier);
  const { overridden, reason, creatures } = modifier;
  const cause = overridden ? say("tag.overridden") : causeOf(reason, creatures, "they");
  return { ...context, text: chip(context.label, context.figure, cause) };
}

/** @param {CardRow} row */
export const rowChip = (row) => ({
  ...rowContext(row),
  text: chip(row.label, signed(row.value), causeOf(row.reason, row.names, "you")),
});
