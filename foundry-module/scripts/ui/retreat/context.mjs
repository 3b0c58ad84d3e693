// All that the Retreat window shows, in its order: the chance, why, and what would help.
import { say } from "../../language/words.mjs";
import { breakdownContext } from "../breakdown.mjs";
import { isUnfolded } from "../folds.mjs";
import { promptContext } from "../prompts.mjs";
import { signed } from "../templates.mjs";
import { dcControl, retreatControls } from "./controls.mjs";
import { forcesContext } from "./forces.mjs";

/** @import { ContestView, GroupView, Prompt, Window } from "../../../../schemas/outgoing" */
/** @import { Marks } from "./marks.mjs" */

/** @param {number} share */
const width = (share) => (share * 100).toFixed(2);

/** @param {ContestView} contest */
function contestVerdict({ escape, pairings, odds, stayers, disadvantage }) {
  const [{ flight, fight }] = pairings;
  const totals = { flight: signed(flight.total), fight: signed(fight.total) };
  return {
    escape,
    stayers,
    disadvantage,
    why: pairings.length > 1 ? say("ui.totals_many") : say("ui.totals", totals),
    odds,
    bar: odds.map(({ outcome, chance }) => ({ outcome, width: width(chance.share) })),
  };
}

/** @param {GroupView} group */
const groupVerdict = ({ escape, needed }) => ({
  escape,
  why: needed,
  bar: [
    { outcome: "flight_critical", width: width(escape.share) },
    { outcome: "fight_critical", width: width(1 - escape.share) },
  ],
});

/** The part of the window that a prompt goes in. @param {Prompt} prompt */
function sectionOf({ place, look, audience, title, choices }) {
  if (place === "footer") return "footer";
  if (look === "plan" || look === "hint") return "waysOut";
  if (look === "fix") return "fixes";
  if (look === "surrender") return "surrender";
  // The GM may answer for a player, but seldom does.
  const theirs = audience.length > 0 && title && (look === "part" || !choices.some(({ primary }) => primary));
  return theirs ? "answers" : "questions";
}

/** @param {Window} window @param {Prompt[]} prompts @param {Marks} marks */
export function retreatContext(window, prompts, marks) {
  const { setup, procedure } = window;
  const isContest = procedure === "contest";
  const [contest, group] = isContest ? [window.contest, null] : [null, window.group];
  const forces = setup ? forcesContext(setup, contest, isContest, marks) : [];
  const sections = [...Map.groupBy(prompts, sectionOf)].map(([section, those]) => [
    section,
    those.map((prompt) => promptContext(prompt, section === "answers" || undefined)),
  ]);
  return {
    ...window,
    ...Object.fromEntries(sections),
    isContest,
    verdict: contest ? contestVerdict(contest) : group && groupVerdict(group),
    procedures: setup && [
      { id: "contest", chosen: isContest, escape: window.contest?.escape },
      { id: "group_check", chosen: !isContest, escape: window.group?.escape },
    ],
    contest,
    // The breakdown is large and changes with every click, so it is drawn only while it is unfolded.
    breakdown: isUnfolded("window breakdown") && (breakdownContext(contest) ?? group),
    group: group && { ...group, control: dcControl(group) },
    controls: setup && retreatControls(setup),
    forces,
    fleeing: forces.filter(({ flees }) => flees),
    facing: forces.filter(({ flees }) => !flees),
    aside: setup?.aside.map((each) => ({ ...each, keys: JSON.stringify([each.key]) })),
  };
}
