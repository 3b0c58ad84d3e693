// The Retreat button in the combat tracker. A GM also gets the party's chance to escape, and the cue.
import { addCarouselButton } from "../foundry/carousel.mjs";
import { setting, settingChanged } from "../foundry/settings.mjs";
import { onTrackerDrawn, redrawTracker } from "../foundry/ways-in.mjs";
import { me } from "../foundry/world.mjs";
import { say } from "../language/words.mjs";
import { link } from "../link/link.mjs";
import { runsBuiltIn } from "../link/place.mjs";
import { act, views, viewsChanged } from "../table/gm.mjs";
import { focusPlace } from "./focus.mjs";
import { listenToPrompts, promptContext } from "./prompts.mjs";
import { RetreatWindow } from "./retreat-window.mjs";
import { fillTemplate, withTemplates } from "./templates.mjs";

/** @import { Answer } from "../../../schemas/incoming" */

/** @param {string} combat */
function note(combat) {
  if (!me().isGM) return "";
  if (link.state === "down" && runsBuiltIn()) return say("link.state.refused");
  if (!link.linked) return say(`link.state.${link.state}`);
  const chance = setting("trackerOdds") && views.get(combat)?.party_escape;
  return chance ? say("tracker.odds", { chance: chance.percent }) : "";
}

/** @param {string} combat */
const cueOf = (combat) =>
  link.linked ? views.get(combat)?.prompts.find(({ look }) => look === "cue") : undefined;

/** @param {string} combat */
function markup(combat) {
  const cue = cueOf(combat);
  return fillTemplate("tracker", { note: note(combat), cue: cue && promptContext(cue) });
}

/** @param {string} combat @param {Answer} action */
async function answerCue(combat, action) {
  await act(combat, action);
  if (action.choice === "they_flee") await RetreatWindow.bringUp(combat);
}

/** @param {(combat: string) => unknown} retreat */
function followTracker(retreat) {
  /**
   * The markup on screen is compared first, since replacing an element would lose a click under way.
   * @type {Map<string, string>}
   */
  const shown = new Map();
  onTrackerDrawn((combat) => {
    if (!combat) return null;
    const innerHTML = markup(combat);
    shown.set(combat, innerHTML);
    const bar = Object.assign(document.createElement("div"), { className: "fof fof-tracker", innerHTML });
    bar.querySelector("button")?.addEventListener("click", () => retreat(combat));
    listenToPrompts(bar, () => {
      const prompt = cueOf(combat);
      return prompt && { prompt, send: (action) => answerCue(combat, action) };
    });
    return bar;
  });
  const refresh = () => void ([...shown].some(([combat, html]) => html !== markup(combat)) && redraw());
  const redraw = () => {
    const inCue = document.activeElement?.closest(".fof-cue");
    shown.clear();
    redrawTracker();
    // The keyboard stays with the cue, so that its choices are a Tab away once the save is rolled.
    const bar = /** @type {HTMLElement | null | undefined} */ (
      document.activeElement?.closest(".fof-tracker")
    );
    if (inCue && bar) focusPlace(bar);
  };
  viewsChanged.on(refresh);
  link.changed.on(refresh);
  settingChanged.on(refresh);
  addCarouselButton(say("macro.name"), retreat);
  redraw();
}

/** @param {(combat: string) => unknown} retreat */
export const startTrackerBar = (retreat) => withTemplates(() => followTracker(retreat));
