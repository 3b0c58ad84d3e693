// The Retreat button in the combat tracker. A GM also gets the party's chance to escape, and the cue.
import { addCarouselButton } from "../foundry/carousel.mjs";
import { setting, settingChanged } from "../foundry/settings.mjs";
import { me } from "../foundry/world.mjs";
import { say } from "../language/words.mjs";
import { link } from "../link/link.mjs";
import { runsBuiltIn } from "../link/place.mjs";
import { act, views, viewsChanged } from "../table/gm.mjs";
import { addBar } from "./bars.mjs";
import { listenToPrompts, promptContext } from "./prompts.mjs";
import { RetreatWindow } from "./retreat-window.mjs";
import { fillTemplate } from "./templates.mjs";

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
  if (!combat) return "";
  const cue = cueOf(combat);
  return fillTemplate("tracker", { note: note(combat), cue: cue && promptContext(cue) });
}

/** @param {string} combat @param {Answer} action */
async function answerCue(combat, action) {
  await act(combat, action);
  if (action.choice === "they_flee") await RetreatWindow.bringUp(combat);
}

/** @param {(combat: string) => unknown} retreat */
export function startTrackerBar(retreat) {
  const refresh = addBar("fof-tracker", markup, (bar, combat) => {
    bar.querySelector("button")?.addEventListener("click", () => retreat(combat));
    listenToPrompts(bar, () => {
      const prompt = cueOf(combat);
      return prompt && { prompt, send: (action) => answerCue(combat, action) };
    });
  });
  for (const signal of [viewsChanged, link.changed, settingChanged]) signal.on(refresh);
  addCarouselButton(say("macro.name"), retreat);
}

/** A GM's tracker offers the look while it has no combat to show. @param {() => unknown} open */
export function offerLookInTracker(open) {
  const button = `<button type="button">${foundry.utils.escapeHTML(say("window.look"))}</button>`;
  const markup = (/** @type {string} */ combat) => (combat ? "" : button);
  addBar("fof-look-bar", markup, (bar) =>
    bar.querySelector("button")?.addEventListener("click", () => open()),
  );
}
