// The Retreat button in the combat tracker, with the party's chance to escape for a GM.
import { onTrackerDrawn, redrawTracker } from "../foundry/ways-in.mjs";
import { me } from "../foundry/world.mjs";
import { views, viewsChanged } from "../gm-table.mjs";
import { link } from "../link/link.mjs";
import { setting, settingChanged } from "../settings.mjs";
import { say } from "../words.mjs";

/** @param {string} combat */
function note(combat) {
  if (!me().isGM) return "";
  if (!link.linked) return say(`link.state.${link.state}`);
  const chance = setting("trackerOdds") && views.get(combat)?.party_escape;
  return chance ? say("tracker.odds", { chance: chance.percent }) : "";
}

/** @param {(combat: string) => unknown} retreat */
export function startTrackerBar(retreat) {
  /** What is on screen. An element that is replaced needlessly loses a click under way. @type {Map<string, string>} */
  const shown = new Map();
  onTrackerDrawn((combat) => {
    if (!combat) return null;
    shown.set(combat, note(combat));
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      textContent: say("macro.name"),
    });
    button.addEventListener("click", () => retreat(combat));
    const bar = Object.assign(document.createElement("div"), { className: "fof fof-tracker" });
    bar.append(button, Object.assign(document.createElement("span"), { textContent: note(combat) }));
    return bar;
  });
  const refresh = () => void ([...shown].some(([combat, text]) => text !== note(combat)) && redraw());
  const redraw = () => {
    shown.clear();
    redrawTracker();
  };
  viewsChanged.on(refresh);
  link.changed.on(refresh);
  settingChanged.on(refresh);
  redraw();
}
