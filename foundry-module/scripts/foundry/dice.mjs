export { rollCheck, rollSave } from "../systems/dnd5e/index.mjs";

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
  await new Promise((resolve) => {
    const timer = setTimeout(done, LONGEST_THROW_MS);
    const hook = Hooks.on("diceSoNiceRollComplete", (id) => void (id === messageId && done()));
    function done() {
      clearTimeout(timer);
      Hooks.off("diceSoNiceRollComplete", hook);
      resolve(undefined);
    }
    if (dice3d.waitFor3DAnimationByMessageID) {
      Promise.resolve(messageId)
        .then((id) => dice3d.waitFor3DAnimationByMessageID(id))
        .then(done, done);
    }
  });
}
