// A double of Dice So Nice (Daedalus11069/dice-so-nice-fork module/main.js).
import { Hooks } from "./hooks.mjs";
import { game, switches, ui } from "./state.mjs";
import { stern } from "./stern.mjs";

/** Dice land at once, unless a test sets `hold` and later calls `land()`. */
export const dice3d = {
  hold: false,
  shown: [],
  land() {
    for (const resolve of rolling.splice(0)) resolve(true);
  },
};
const rolling = [];
const animations = new Map();

function animate(rolls) {
  dice3d.shown.push(...rolls.map((roll) => roll.dice.flatMap((die) => die.results.map((r) => r.result))));
  return new Promise((resolve) => (dice3d.hold ? rolling.push(resolve) : resolve(true)));
}

export function installDiceSoNice() {
  const seen = new Map(game.messages.map((message) => [message.id, message.rolls.length]));
  const hidden = new Set();
  game.modules.set("dice-so-nice", { id: "dice-so-nice", active: true });
  game.dice3d = stern("game.dice3d", { showForRoll: (roll) => animate([roll]) }, [
    "waitFor3DAnimationByMessageID",
  ]);
  if (switches.dice_so_nice_waits)
    game.dice3d.waitFor3DAnimationByMessageID = async (id) => animations.get(id) ?? true;

  async function show(message, hideCard) {
    const fresh = message.rolls.slice(seen.get(message.id) ?? 0);
    seen.set(message.id, message.rolls.length);
    if (!fresh[0]?.dice.length || !message.isContentVisible) return;
    if (hideCard) hidden.add(message.id);
    animations.set(message.id, animate(fresh));
    await animations.get(message.id);
    hidden.delete(message.id);
    ui.chat.element.querySelector(`[data-message-id="${message.id}"]`)?.classList.remove("dsn-hide");
    Hooks.callAll("diceSoNiceRollComplete", message.id);
  }
  Hooks.on("createChatMessage", (message) => show(message, true));
  // Rolls appended by an update animate too, but the card's new content is not held back.
  Hooks.on("updateChatMessage", (message) => show(message, false));
  Hooks.on("renderChatMessageHTML", (message, html) =>
    html.classList.toggle("dsn-hide", hidden.has(message.id)),
  );
}
