import { MODULE_ID } from "./id.mjs";

/**
 * Calls back each time the card of a retreat is drawn, with the whole message's element.
 * @param {(element: HTMLElement, retreatId: string, rolls: number) => void} callback
 */
export function onCardDrawn(callback) {
  Hooks.on("renderChatMessageHTML", (message, element) => {
    const retreat = message.flags[MODULE_ID]?.retreat;
    // A player can give a message any flags, and the hook also runs for the stub of a whisper.
    const ours = typeof retreat === "string" && message.author?.isGM && message.isContentVisible;
    if (ours) callback(element, retreat, message.rolls.length);
  });
}
