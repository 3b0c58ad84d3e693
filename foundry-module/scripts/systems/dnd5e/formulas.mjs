/**
 * The value of a formula without dice.
 * @param {unknown} formula
 * @param {{getRollData(): object}} owner
 */
export function evaluate(formula, owner) {
  // Roll data is costly to gather, and most formulas are plain numbers.
  const plain = Number(formula ?? 0);
  return Number.isNaN(plain) ? dnd5e.utils.simplifyBonus(String(formula), owner.getRollData()) : plain;
}

/** @param {unknown} formula */
export const hasDice = (formula) => /(?<![a-z@._])d\d/i.test(String(formula ?? ""));
