// The GM's side of the table: the latest views, clicks, and the dice that this tab is due to roll.
import { attempt, notify } from "../foundry/notices.mjs";
import { Signal } from "../foundry/signal.mjs";
import { say, word } from "../language/words.mjs";
import { link } from "../link/link.mjs";
import { runsBuiltIn } from "../link/place.mjs";
import { combatsChanged, freshSnapshot, isUpToDate, viewReceived } from "../link/stream.mjs";
import { answer } from "./answers.mjs";

/** @import { Act } from "../../../schemas/incoming" */
/** @import { Done, GmView } from "../../../schemas/outgoing" */

/**
 * The latest view of each combat. Views are kept when the link drops, so that the GM can still roll by hand.
 * @type {Map<string, GmView>}
 */
export const views = new Map();
export const viewsChanged = new Signal();

/** The revisions that this tab's own clicks led to. @type {Map<string, number>} */
const ledTo = new Map();
/** @type {Promise<unknown>} */
let previous = Promise.resolve();
/** @type {Set<string>} */
const rolled = new Set();

/**
 * Clicks go one at a time. Typing a number and clicking Roll is two clicks on one view, so what the GM
 * saw is moved past their own changes, and only someone else's makes a click stale.
 * @param {string} combat
 * @param {Act["action"]} action
 * @param {number} [seen] The revision on screen.
 */
export function act(combat, action, seen = views.get(combat)?.revision ?? 0) {
  const done = previous.then(async () => {
    let revision = seen;
    while (ledTo.has(`${combat} ${revision}`)) revision = ledTo.get(`${combat} ${revision}`) ?? revision;
    /** @type {Done} */
    const reply = await link.request((id) => ({
      type: "act",
      id,
      combat,
      revision,
      action,
      // A roll always reads the combat afresh, since another module may change an actor without firing a hook.
      snapshot: action.do === "set" && isUpToDate(combat) ? null : freshSnapshot(combat),
    }));
    if (reply.after > reply.before) ledTo.set(`${combat} ${reply.before}`, reply.after);
  });
  previous = done.catch(() => {});
  return done;
}

/** @param {GmView} view */
async function rollWhatIsDue({ combat, due }) {
  if (!due || due.tab !== link.tab || rolled.has(due.prompt)) return;
  rolled.add(due.prompt);
  const choice = { id: "roll", roll: /** @type {const} */ ({ kind: "d20", count: due.count }) };
  await attempt(answer(due.prompt, choice, {}, (action) => act(combat, action)));
}

/** Gives one notice when the link goes and one when it is back, however many tries lie between. */
function announceLink() {
  let lost = false;
  let wasLinked = false;
  link.changed.on(() => {
    if (link.linked && lost) notify("info", say("link.back"));
    if (wasLinked && link.problem)
      notify("warn", link.state === "down" && !runsBuiltIn() ? say("link.lost") : link.problem.message);
    lost = !link.linked && (lost || (wasLinked && link.state === "down"));
    wasLinked = link.linked;
  });
}

export function startGmTable() {
  announceLink();
  let lastError = "";
  link.welcomed.on(() => ledTo.clear());
  link.received.on((message) => {
    if (message.type === "notice") notify("warn", word(message.text));
    // A snapshot that is refused would be refused again at every change, so a repeat gets no notice.
    if (message.type !== "error" || word(message.reason) === lastError) return;
    lastError = word(message.reason);
    notify("warn", lastError);
  });
  viewReceived.on(({ view }) => {
    views.set(view.combat, view);
    viewsChanged.emit();
    rollWhatIsDue(view);
  });
  combatsChanged.on((combats) => {
    for (const combat of views.keys()) if (!combats.includes(combat)) views.delete(combat);
    viewsChanged.emit();
  });
}
