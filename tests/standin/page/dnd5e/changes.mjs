// Applies effects' changes (foundry-vtt-types client/documents/active-effect; dnd5e
// module/data/fields/{formula,advantage-mode}-field.mjs and module/documents/active-effect.mjs).
import { simplify } from "../core/formula.mjs";
import { switches } from "../core/state.mjs";
import { getProperty, setProperty } from "../core/utils.mjs";
import { changesOf } from "../documents/active-effect.mjs";
import { since } from "./version.mjs";

const FORMULA =
  /^system\.(attributes\.movement\.(speeds\.)?(walk|burrow|climb|fly|swim)$|(.*\.)?bonuses\.|.*\.bonus$)/;

/** ActiveEffect5e.SHIM_FIELDS and _applyChangeShim */
function shimmed(key) {
  const walking = key.replace(/movement\.speed$/, "movement.walk");
  if (!since("6")) return walking;
  return walking
    .replace(/movement\.(walk|burrow|climb|fly|swim)$/, "movement.speeds.$1")
    .replace(/^system\.bonuses\.abilities\.(\w+)$/, "system.rolls.ability.$1.bonus")
    .replace(/^(system\.abilities\.\w+)\.bonuses\.(check|save)$/, "$1.$2.roll.bonus")
    .replace(/^(system\.skills\.\w+)\.bonuses\.check$/, "$1.roll.bonus");
}

/** Formulas grow as text, and are evaluated after every change has been applied. */
function changeFormula(current, type, value) {
  if (type === "subtract") return `${current || 0} - (${value})`;
  if (!current) return type === "multiply" ? current : value;
  const formulas = {
    add: `${current} + (${value})`,
    multiply: `(${current}) * (${value})`,
    upgrade: `max(${current}, ${value})`,
    downgrade: `min(${current}, ${value})`,
  };
  return formulas[type] ?? value;
}

function changeNumber(current, type, value) {
  const results = {
    add: current + value,
    subtract: current - value,
    multiply: current * value,
    upgrade: Math.max(current, value),
    downgrade: Math.min(current, value),
  };
  return results[type] ?? value;
}

const sources = new WeakMap();

/** Which of 1 (advantage) and -1 bear on a roll. Any number of each cancels to neither. */
export function modeSources(roll) {
  if (!sources.has(roll)) sources.set(roll, new Set([roll.mode]));
  return sources.get(roll);
}

export function addMode(roll, value, type = "add") {
  const all = modeSources(roll);
  if (type === "override") all.clear();
  all.add(value);
  roll.mode = Number(all.has(1)) - Number(all.has(-1));
}

function applyChange(actor, change, rollData) {
  if (change.key === "items.hidden") return void (since("6") && actor.hiddenItems.add(change.value));
  const key = shimmed(change.key);
  const [type, value] = [change.type, String(change.value)];
  const current = getProperty(actor, key);
  const owner = getProperty(actor, key.replace(/\.[^.]+$/, ""));
  if (!type || type === "custom" || (!owner && !key.startsWith("flags."))) return;
  if (key.endsWith(".roll.mode")) addMode(owner, Number(value), type);
  else if (FORMULA.test(key)) setProperty(actor, key, changeFormula(current, type, value));
  else if (typeof current === "number")
    setProperty(actor, key, changeNumber(current, type, simplify(value, rollData)));
  else if (current instanceof Set) {
    if (type === "override") current.clear();
    if (value.startsWith("-")) current.delete(value.slice(1));
    else current.add(value);
  } else if (typeof current !== "object" || current === null) {
    setProperty(actor, key, /^(true|false|-?\d+)$/.test(value) ? JSON.parse(value) : value);
  }
}

export function applyChanges(actor, rollData) {
  const priority = (change) => change.priority ?? (switches.changes_ordered_by_mode ? change.mode * 10 : 0);
  const allowed = (effect) =>
    changesOf(effect).filter(
      (_, index) =>
        !since("6") || effect.shouldApplyChange(effect.system.changes[index], { replacementData: rollData }),
    );
  const changes = actor.appliedEffects.flatMap(allowed).sort((a, b) => priority(a) - priority(b));
  for (const change of changes) applyChange(actor, change, rollData);
}
