// Holds redraws while a button is pressed. If the button moved before it was released, the click would be lost.

const LONGEST_PRESS_MS = 5_000;

/** @type {Promise<void> | undefined} */
let press;

/** Resolves once no button of ours is held down, and its click has been handled. */
export const released = () => press;

/** @param {DOMRect} box @param {MouseEvent} event */
const within = (box, { clientX: x, clientY: y }) =>
  box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

/** @param {HTMLElement} root */
export function watchPresses(root) {
  root.addEventListener("pointerdown", (event) => {
    /** @type {HTMLElement | null} */
    const pressed = /** @type {Element} */ (event.target).closest("button, summary, input");
    if (!pressed || event.button !== 0 || pressed.matches(":disabled")) return;
    const box = pressed.getBoundingClientRect();
    press = new Promise((resolve) => {
      const ended = new AbortController();
      const options = { capture: true, signal: ended.signal };
      const end = () => {
        ended.abort();
        setTimeout(resolve); // This waits a task, since a checkbox's change comes after its click.
      };
      setTimeout(end, LONGEST_PRESS_MS);
      const page = root.ownerDocument;
      for (const kind of ["click", "pointercancel", "contextmenu"]) page.addEventListener(kind, end, options);
      // We cannot hold Foundry's own redraw of a card. The old button still has its listeners, so it can take
      // the click.
      /** @param {MouseEvent} release */
      const finishClick = (release) => {
        if (root.isConnected) return;
        if (within(box, release) && release.detail < 2) pressed.click();
        end();
      };
      page.addEventListener("mouseup", finishClick, options);
    });
  });
}
