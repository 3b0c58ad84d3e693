// The results that a GM has to see, and whose cards are out of sight.
import { diceSettled } from "../foundry/dice.mjs";
import { Signal } from "../foundry/signal.mjs";
import { viewReceived } from "../link/stream.mjs";
import { duePrompt, follow, panelOf, panelsChanged } from "./panels.mjs";
import { isInSight, sightChanged } from "./sight.mjs";

/** @import { GmView, Panel } from "../../../schemas/outgoing" */

/**
 * @typedef {object} Result
 * @property {string} retreat
 * @property {boolean} fresh It was rolled while this page was open, and has been neither seen nor dealt with.
 * @property {boolean} [landed] Its dice have stopped.
 * @property {string} [due] The question that was last due.
 */

const REDRAW_MS = 250; // Foundry takes a card off the screen for a moment when it updates it.

export const resultsChanged = new Signal();

/** By combat. A result stays when its combat is ended, since its price may be unpaid. @type {Map<string, Result>} */
const results = new Map();
/** The retreats that this page has seen open. @type {Set<string>} */
const witnessed = new Set();
/** @type {Panel[]} */
let unseen = [];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

export const unseenResults = () => unseen;

/** The GM has closed the window that showed them. Those with a question due can still come back. */
export function markResultsSeen() {
  for (const result of results.values()) result.fresh = false;
}

/** @param {Result} result @returns {Panel[]} */
function panelIfUnseen(result) {
  const panel = panelOf(result.retreat);
  if (!panel || !result.landed) return [];
  const due = duePrompt(panel)?.id;
  const inSight = isInSight(result.retreat);
  if (inSight || panel.void || (result.due && !due)) result.fresh = false;
  result.due = due;
  return !inSight && (due || result.fresh) ? [panel] : [];
}

function review() {
  const before = unseen;
  unseen = [...results.values()].flatMap(panelIfUnseen);
  if (before.length || unseen.length) resultsChanged.emit();
}

/** What is shown changes at once. Nothing new is shown until the chat has had time to draw it. */
function reviewSoon() {
  if (unseen.length) review();
  clearTimeout(timer);
  timer = setTimeout(() => requestAnimationFrame(() => setTimeout(review)), REDRAW_MS);
}

/** Many tables award XP later, or by hand, so that offer does not follow the GM into the next retreat. */
function dropAwards() {
  for (const [combat, { retreat }] of results) {
    const panel = panelOf(retreat);
    if (panel && duePrompt(panel)?.choices.some(({ award }) => award)) results.delete(combat);
  }
  reviewSoon();
}

/** @param {GmView} view */
async function takeResult({ combat, window, result: retreat }) {
  if (window && !witnessed.has(window.retreat)) dropAwards();
  if (window) witnessed.add(window.retreat);
  const known = results.get(combat)?.retreat;
  if (retreat ? retreat === known : !(window && known)) return;
  results.delete(combat);
  if (retreat) {
    /** @type {Result} */
    const result = { retreat, fresh: witnessed.delete(retreat) };
    results.set(combat, result);
    follow([...results.values()].map((each) => each.retreat));
    if (result.fresh) await diceSettled(retreat);
    result.landed = true;
  }
  reviewSoon();
}

export function startResults() {
  viewReceived.on(({ view }) => void takeResult(view));
  panelsChanged.on(reviewSoon);
  sightChanged.on(reviewSoon);
}
