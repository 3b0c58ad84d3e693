// A redraw can move a button from under the pointer, and a click whose halves land apart is lost.

const LONGEST_PRESS_MS = 5_000;

/** @type {Promise<void> | undefined} */
let press;

/** Resolves once no button of ours is held down, and its click has been handled. */
export const released = () => press;

/** @param {HTMLElement} root */
export function watchPresses(root) {
  root.addEventListener("pointerdown", (event) => {
    if (!(/** @type {Element} */ (event.target).closest("button, summary, input"))) return;
    press = new Promise((resolve) => {
      const ended = AbortSignal.timeout(LONGEST_PRESS_MS);
      ended.addEventListener("abort", () => resolve());
      for (const kind of ["click", "pointercancel"]) {
        // In the next task, since a checkbox's change comes after its click.
        root.ownerDocument.addEventListener(kind, () => setTimeout(resolve), {
          capture: true,
          signal: ended,
        });
      }
    });
  });
}
