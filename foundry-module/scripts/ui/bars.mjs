// Our bars above the turns in the combat tracker.
import { onTrackerDrawn, redrawTracker } from "../foundry/ways-in.mjs";
import { focusPlace, releaseOnEscape } from "./focus.mjs";
import { morph } from "./morph.mjs";
import { withTemplates } from "./templates.mjs";

/**
 * @param {string} name Its class.
 * @param {(combat: string) => string} markup Empty for no bar. The combat is empty if the tracker shows none.
 * @param {(bar: HTMLElement, combat: string) => void} listen
 * @returns {() => void} Redraws it if its markup has changed. Replacing it needlessly could lose a click.
 */
export function addBar(name, markup, listen) {
  /** The markup on screen, by combat. @type {Map<string, string>} */
  const shown = new Map();
  /** @param {string} combat */
  function draw(combat) {
    const html = markup(combat);
    shown.set(combat, html);
    if (!html) return null;
    const bar = Object.assign(document.createElement("div"), { className: `fof ${name}` });
    morph(bar, html);
    releaseOnEscape(bar);
    listen(bar, combat);
    return bar;
  }
  withTemplates(() => {
    onTrackerDrawn((combat) => draw(combat ?? ""), name);
    redrawTracker(name);
  });
  return () => {
    if ([...shown].every(([combat, html]) => html === markup(combat))) return;
    const inPrompt = document.activeElement?.closest(`.${name} [data-prompt]`);
    shown.clear();
    redrawTracker(name);
    // The keyboard stays with a question, so that its next choices are a Tab away.
    const bar = /** @type {HTMLElement | null} */ (document.querySelector(`.${name}:focus-within`));
    if (inPrompt && bar) focusPlace(bar);
  };
}
