// Where Foundry's own controls are on the screen, so that a window can keep clear of them.

/** The token's controls hang outside their parent's box, so each part counts. @returns {DOMRect[]} */
export const controlsOnScreen = () =>
  [...document.querySelectorAll("#token-hud, #token-hud *, #scene-controls menu, #hotbar")]
    .map((element) => element.getBoundingClientRect())
    .filter(({ width, height }) => width && height);

/** Outside the chat tab, a new message is drawn here for five seconds. @param {Element} element */
export const isPassingNotice = (element) => Boolean(element.closest("#chat-notifications"));

/** Where the map ends and the sidebar begins. */
export const rightEdgeOfMap = () =>
  document.querySelector("#sidebar")?.getBoundingClientRect().left || innerWidth;

/** @param {() => void} callback Called once a token's controls have opened and been put in place. */
export function onTokenControls(callback) {
  Hooks.on("renderTokenHUD", () => void requestAnimationFrame(callback));
}
