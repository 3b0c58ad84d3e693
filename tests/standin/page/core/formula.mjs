// Arithmetic with `@` references (foundry-vtt-types client/dice/roll: replaceFormulaData, safeEval).
import { getProperty } from "./utils.mjs";

export function replaceData(formula, data) {
  return String(formula).replace(/@([\w.-]+)/g, (_, path) => String(getProperty(data, path) ?? 0));
}

/** A formula with dice, or one that does not parse, counts as 0 (dnd5e module/utils.mjs, simplifyBonus). */
export function simplify(formula, data = {}) {
  if (!formula) return 0;
  if (Number.isFinite(Number(formula))) return Number(formula);
  // A reference may itself hold a formula.
  const text = replaceData(replaceData(formula, data), data);
  if (!/^(?:[\d\s.,+*/()-]|min|max|floor|ceil|round|abs)+$/.test(text)) return 0;
  try {
    return new Function(`return ${text.replace(/[a-z]+/g, "Math.$&")};`)();
  } catch {
    return 0;
  }
}
