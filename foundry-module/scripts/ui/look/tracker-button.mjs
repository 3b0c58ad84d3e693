// A GM's combat tracker offers the look while it has no combat to show.
import { onTrackerDrawn, redrawTracker } from "../../foundry/ways-in.mjs";
import { say } from "../../language/words.mjs";

const SLOT = "look";

/** @param {() => unknown} open */
export function offerLookInTracker(open) {
  onTrackerDrawn((combat) => {
    if (combat) return null;
    const textContent = say("window.look");
    const button = Object.assign(document.createElement("button"), { type: "button", textContent });
    button.dataset.keyboardFocus = "true"; // Otherwise Foundry's key bindings take Tab and Space.
    button.addEventListener("click", () => open());
    const bar = Object.assign(document.createElement("div"), { className: "fof fof-look-bar" });
    bar.append(button);
    return bar;
  }, SLOT);
  redrawTracker(SLOT);
}
