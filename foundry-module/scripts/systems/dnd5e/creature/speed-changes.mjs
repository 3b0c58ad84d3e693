// What one change of an active effect does to movement.
import { typeOf } from "../../../foundry/generation.mjs";
import { evaluate } from "../formulas.mjs";
import { isAtLeast } from "../version.mjs";

/**
 * Named here because dnd5e's own list also has `jump`, which is not a speed.
 * @type {Fof.Way[]}
 */
export const WAYS = ["walk", "fly", "swim", "climb", "burrow"];

const PREFIX = "system.attributes.movement.";

/**
 * `all` is not dnd5e's: automation modules read it.
 * @type {Map<string, Fof.Way[]>}
 */
const WAYS_BY_FIELD = new Map([
  ["speed", ["walk"]],
  ["bonus", WAYS],
  ["all", WAYS],
]);
for (const way of WAYS) WAYS_BY_FIELD.set(way, [way]);

/**
 * dnd5e 6 has moved the five speeds into `speeds`.
 * @param {Dnd5e.Source | undefined} movement Stored or prepared, of an actor or a species.
 * @returns {Dnd5e.Source}
 */
export const speedFields = (movement = {}) => (isAtLeast("6") ? (movement.speeds ?? {}) : movement);

/**
 * The speed before any effect: the actor's own, or its species'.
 * @param {Dnd5e.Actor} actor
 * @param {Fof.Way} way
 */
export function baseSpeed(actor, way) {
  const own = speedFields(actor._source.system.attributes?.movement)[way];
  const species = speedFields(actor.items.find((item) => item.type === "race")?.system.movement)[way];
  return evaluate(actor.type === "npc" ? species || own : own || species, actor);
}

/**
 * A custom change carries its operator in its value, as in `*0.5`.
 * @param {Dnd5e.Change} change
 */
function operation(change) {
  const [type, value] = [typeOf(change), String(change.value ?? "").trim()];
  if (type !== "custom") return { type, value };
  if (value.startsWith("*")) return { type: "multiply", value: value.slice(1) };
  if (value.startsWith("/")) return { type: "multiply", value: `1 ${value}` };
  return { type: /^[-+]/.test(value) ? "add" : "override", value };
}

/**
 * What a change makes of dnd5e 6's multiplier of every speed, which starts at 1.
 * @param {string} type
 * @param {number} value
 */
function multiplierAfter(type, value) {
  /** @type {Record<string, number | undefined>} */
  const results = {
    add: 1 + value,
    subtract: 1 - value,
    upgrade: Math.max(1, value),
    downgrade: Math.min(1, value),
  };
  return Math.max(results[type] ?? value, 0);
}

/**
 * @param {Dnd5e.Change} change
 * @param {Dnd5e.Actor} actor
 * @returns {{ways: Fof.Way[], multiplier: number | null, lowers: boolean} | null} Null unless it changes a speed.
 */
export function speedChange(change, actor) {
  if (!change.key?.startsWith(PREFIX)) return null;
  // dnd5e 6 follows the old keys too, and dnd5e 5 ignores the new ones.
  const written = change.key.slice(PREFIX.length);
  const field = isAtLeast("6") ? written.replace(/^speeds\./, "") : written;
  const { type, value } = operation(change);
  if (field === "multiplier" && isAtLeast("6") && value) {
    const multiplier = multiplierAfter(type, evaluate(value, actor));
    return { ways: WAYS, multiplier, lowers: multiplier < 1 };
  }
  const ways = WAYS_BY_FIELD.get(field);
  if (!ways || !value) return null;
  const negative = value.startsWith("-");
  if (field === "bonus") return { ways, multiplier: null, lowers: negative !== (type === "subtract") };
  if (type === "multiply") {
    const multiplier = evaluate(value, actor);
    return { ways, multiplier, lowers: multiplier < 1 };
  }
  const lowers =
    type === "override"
      ? Number(value) === 0 || ways.some((way) => evaluate(value, actor) < baseSpeed(actor, way))
      : type === "downgrade" || negative !== (type === "subtract");
  return { ways, multiplier: null, lowers };
}
