import { word } from "../language/words.mjs";
import { signed } from "./templates.mjs";

/** @import { ContestView, ModifierView } from "../../../schemas/outgoing" */

/** @param {ModifierView} modifier */
export function modifierContext(modifier) {
  const { label, value } = modifier;
  return {
    ...modifier,
    label: word(label),
    figure: value ? signed(value) : "0",
    tone: value > 0 ? "bonus" : value < 0 ? "penalty" : "nothing",
  };
}

/**
 * Pairs up the two sides' modifiers, one row each. A house rule may apply to only one side.
 * @param {ContestView | null} contest
 */
export function breakdownContext(contest) {
  if (!contest) return null;
  const pairings = contest.pairings.map(({ flight, fight }) => {
    const sides = [flight, fight].map(({ modifiers }) => modifiers.map(modifierContext));
    const rows = [...Map.groupBy(sides.flat(), ({ name }) => name)].map(([name, [{ label }]]) => ({
      name,
      label,
      cells: sides.map((side) => side.find((each) => each.name === name) ?? false),
    }));
    const totals = [flight, fight].map(({ total }) => (total ? signed(total) : "0"));
    return { flight, fight, rows, totals };
  });
  return { ...contest, pairings };
}
