// Answering a prompt, for a GM or a player. Foundry rolls whatever dice the choice needs first.
import { Kept } from "../foundry/browser-storage.mjs";
import { rollD20s, rollFormula } from "../foundry/dice.mjs";
import { notify } from "../foundry/notices.mjs";
import { rollOnTable } from "../foundry/roll-tables.mjs";
import { Refusal } from "../language/refusal.mjs";
import { say } from "../language/words.mjs";
import { openAward, rollCheck, rollSave } from "../systems/dnd5e/index.mjs";

/** @import { Answer, Dice } from "../../../schemas/incoming" */
/** @import { Choice } from "../../../schemas/outgoing" */
/** @typedef {NonNullable<Answer["values"]>} Values */
/** @typedef {{dice: Dice, values: Values}} Throw */

/**
 * The dice already rolled for each prompt. A lost answer is given again with the same dice, from any tab.
 * @type {Kept<Throw>}
 */
const thrown = new Kept(localStorage, "dice");
/** The roll that is under way for each prompt. @type {Map<string, Promise<Throw | null>>} */
const throwing = new Map();

/** @param {NonNullable<Choice["roll"]>} roll @param {Values} values @returns {Promise<Dice | null>} */
async function throwDice(roll, values) {
  if (roll.kind === "d20") return { faces: await rollD20s(roll.count) };
  if (roll.kind === "save") {
    const dice = await rollSave(roll);
    if (!dice) throw Refusal.because("not_found", "error.no_save");
    return dice;
  }
  const [skill, ability] = [String(values.skill), String(values.ability)];
  return rollCheck({ actor: roll.actor, skill, ability, advantage: roll.advantage });
}

/** @param {string} prompt @param {NonNullable<Choice["roll"]>} roll @param {Values} values */
function throwOnce(prompt, roll, values) {
  const throwAndKeep = async () => {
    const dice = await throwDice(roll, values);
    if (dice && !thrown.get(prompt)) thrown.set(prompt, { dice, values });
    return thrown.get(prompt) ?? null;
  };
  const result = throwing.get(prompt) ?? throwAndKeep().finally(() => throwing.delete(prompt));
  throwing.set(prompt, result);
  return result;
}

/** Only the fields that are shown have values. @param {NonNullable<Choice["throws"]>} fields @param {Values} values */
async function throwFor({ formula, table }, values) {
  if (formula in values) return { total: await rollFormula(String(values[formula])) };
  return table in values ? rollOnTable(String(values[table])) : {};
}

/**
 * @param {string} prompt
 * @param {Pick<Choice, "id" | "roll" | "throws" | "award">} choice
 * @param {Values} values
 * @param {(action: Answer) => Promise<unknown>} send
 */
export async function answer(prompt, { id: choice, roll, throws, award }, values, send) {
  /** @type {Answer} */
  const action = { do: "answer", prompt, choice, values };
  if (roll) return answerWithDice(action, roll, send);
  await send(throws ? { ...action, thrown: await throwFor(throws, values) } : action);
  if (award) await openAward(award);
}

/**
 * @param {Answer} action
 * @param {NonNullable<Choice["roll"]>} roll
 * @param {(action: Answer) => Promise<unknown>} send
 */
async function answerWithDice(action, roll, send) {
  const { prompt, values = {} } = action;
  const result = thrown.get(prompt) ?? (await throwOnce(prompt, roll, values));
  if (!result) throw Refusal.because("already", "error.already"); // The dialog was cancelled.
  const { dice } = result;
  const tellResult = () =>
    roll.private && notify("info", say("die.rolled", { result: dice.total ?? Math.min(...dice.faces) }));
  try {
    // The skill and ability stay as they were rolled, but the player may have edited their line since.
    const line = "line" in values && { line: values.line };
    await send({ ...action, dice, values: { ...result.values, ...line } });
  } catch (error) {
    if (error instanceof Refusal && error.code === "kept") tellResult();
    throw error;
  }
  tellResult();
}
