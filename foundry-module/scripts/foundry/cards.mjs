import { MODULE_ID } from "./id.mjs";

/** @typedef {{id: string, retreat: string | null, stored: string | undefined, rolls: number}} Posted */

/**
 * Calls back each time one of our cards is drawn, with the whole message's element.
 * `stored` is the card's data as JSON, which cards of version 0.1 do not have.
 * @param {(element: HTMLElement, card: Posted) => void} callback
 */
export function onCardDrawn(callback) {
  Hooks.on("renderChatMessageHTML", (message, element) => {
    const flags = message.flags[MODULE_ID];
    // The hook also runs for the stub of a whisper, and for dnd5e's cards that carry only our receipt.
    if (flags?.revision === undefined || !message.isContentVisible) return;
    const { retreat = null } = flags;
    // A player can give a message any flags, but not an id that is taken. So a card whose author is no longer
    // a GM is still known by its id, though its data is not believed.
    const byGM = message.author?.isGM;
    if (!byGM && retreat !== message.id) return;
    const stored = byGM ? flags.card : undefined;
    callback(element, { id: String(message.id), retreat, stored, rolls: message.rolls.length });
  });
}
