// Answering a prompt, for a GM or a player. Foundry rolls whatever dice the choice needs first.
import { rollCheck, rollD20s } from "./foundry/dice.mjs";
import { me } from "./foundry/world.mjs";
import { setting } from "./settings.mjs";
import { notify, Refusal, say } from "./words.mjs";

/** @import { Answer, Dice } from "../../schemas/incoming" */
/** @import { Choice } from "../../schemas/outgoing" */
/** @typedef {NonNullable<Answer["values"]>} Values */

/** By prompt. An answer that is lost is given again with the same dice. @type {Map<string, Promise<Pick<Answer, "dice" | "values"> | null>>} */
const thrown = new Map();

/** @param {NonNullable<Choice["roll"]>} roll @param {Values} values @returns {Promise<Dice | null>} */
async function throwDice(roll, values) {
  if (roll.kind === "d20") return { faces: await rollD20s(roll.count) };
  const [skill, ability] = [String(values.skill), String(values.ability)];
  return rollCheck({ actor: roll.actor, skill, ability, advantage: roll.advantage });
}

/**
 * @param {string} prompt
 * @param {Pick<Choice, "id" | "roll">} choice
 * @param {Values} values
 * @param {(action: Answer) => Promise<unknown>} send
 */
export async function answer(prompt, { id: choice, roll }, values, send) {
  if (!roll) return void (await send({ do: "answer", prompt, choice, values }));
  if (!thrown.has(prompt)) {
    thrown.set(
      prompt,
      throwDice(roll, values).then((dice) => dice && { dice, values }),
    );
  }
  let result;
  try {
    result = await thrown.get(prompt);
  } finally {
    if (!result) thrown.delete(prompt);
  }
  if (!result?.dice) throw Refusal.because("already", "error.already"); // The dialog was cancelled.
  // The check stays the one that was rolled; the line that goes with it may have been put right.
  await send({
    do: "answer",
    prompt,
    choice,
    dice: result.dice,
    values: { ...result.values, ...pick(values, "line") },
  });
  if (!me().isGM && setting("dice") === "gm") {
    notify("info", say("die.rolled", { result: result.dice.total ?? Math.min(...result.dice.faces) }));
  }
}

/** @param {Values} values @param {string} name */
const pick = (values, name) => (name in values ? { [name]: values[name] } : {});
