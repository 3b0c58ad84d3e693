import { withHooks } from "./hooks.mjs";
import { within } from "./promises.mjs";

// Dice So Nice takes about three seconds, and in a hidden tab may never say that it is done.
const LONGEST_THROW_MS = 8_000;

/**
 * Rolls with no message. It waits on a person if they roll by hand.
 * @param {number} count
 */
export async function rollD20s(count) {
  const roll = await new Roll(count === 2 ? "2d20kl" : `${count}d20`).evaluate();
  return roll.dice[0].results.map(({ result }) => result);
}

// Foundry would also take code, and a million dice.
const PLAIN_FORMULA = /^(\d{0,2}d[1-9]\d{0,2}|\d{1,4})([+-](\d{0,2}d[1-9]\d{0,2}|\d{1,4})){0,9}$/;

/**
 * Rolls a sum of dice and numbers, with no message.
 * @param {string} typed
 * @returns {Promise<number | null>} Null if it is anything else.
 */
export async function rollFormula(typed) {
  const formula = typed.toLowerCase().replace(/\s/g, "");
  return PLAIN_FORMULA.test(formula) ? (await new Roll(formula).evaluate()).total : null;
}

/**
 * Resolves once Dice So Nice has shown this message's dice.
 * @param {string} messageId
 * @returns {Promise<void>}
 */
export async function diceSettled(messageId) {
  const dice3d = Reflect.get(game, "dice3d");
  if (!dice3d || !game.messages.get(messageId)?.rolls.length) return;
  const { promise: landed, resolve } = Promise.withResolvers();
  // Either its hook or its method may tell us first. Some versions lack the method.
  const ask = async () => dice3d.waitFor3DAnimationByMessageID(messageId);
  if (dice3d.waitFor3DAnimationByMessageID) ask().then(resolve, resolve);
  const diceSoNiceRollComplete = (/** @type {string} */ id) => {
    if (id === messageId) resolve(undefined);
  };
  await withHooks({ diceSoNiceRollComplete }, () => within(LONGEST_THROW_MS, landed));
}
