// Loose ends outside the log: a reminder at log-in, a way in between fights, and word of a foe who is back.
import { notify } from "../foundry/notices.mjs";
import { onSetting, setting } from "../foundry/settings.mjs";
import { combatantIds } from "../foundry/combats.mjs";
import { day } from "../language/formats.mjs";
import { say } from "../language/words.mjs";
import { link } from "../link/link.mjs";
import { combatsChanged, viewReceived } from "../link/stream.mjs";
import { addBar } from "./bars.mjs";
import { LogWindow } from "./log-window.mjs";
import { fillTemplate } from "./templates.mjs";

/** @import { LooseEndsMessage, Panel, Return } from "../../../schemas/outgoing" */

let redraw = () => {};
let count = 0;
let reminded = false;
/** @type {Map<string, Return[]>} */
const returns = new Map();
/** Who was in each combat when it was last asked about. @type {Map<string, string>} */
const rosters = new Map();
/** The loose ends of each retreat, as its panel last had them. @type {Map<string, string>} */
const lastSeen = new Map();

async function recount() {
  const named = !reminded && setting("remind");
  /** @type {LooseEndsMessage | undefined} */
  const found = await link.requestQuietly((id) => ({ type: "ask_loose_ends", id, named }));
  if (!found) return;
  if (named && !reminded && found.count) {
    const more = found.count - found.latest.length;
    const names = [...found.latest, ...(more > 0 ? [say("list.more", { count: more })] : [])];
    notify("info", say("end.reminder", { names }));
  }
  reminded = true;
  count = found.count;
  redraw();
}

/** @param {string} combat */
async function askWhoIsBack(combat) {
  const found = await link.requestQuietly((id) => ({ type: "ask_returns", id, combat }));
  if (!found) return;
  returns.set(combat, found.returns);
  redraw();
}

/** A token that moves or is hurt changes no roster, and so asks nothing. @param {string} combat */
function followRoster(combat) {
  const roster = combatantIds(combat).join();
  if (roster === rosters.get(combat)) return;
  rosters.set(combat, roster);
  askWhoIsBack(combat);
}

/** After anything that may have opened or settled a loose end. */
function refreshLooseEnds() {
  recount();
  for (const combat of rosters.keys()) askWhoIsBack(combat);
}

/** @param {Panel} panel */
function followPanel({ retreat, ends, void: undone }) {
  const now = JSON.stringify([undone, ends.map(({ id, settled, note }) => [id, settled, note])]);
  const isNews = lastSeen.has(retreat) ? now !== lastSeen.get(retreat) : undone || ends.length > 0;
  lastSeen.set(retreat, now);
  if (isNews) refreshLooseEnds();
}

/** @param {string} combat */
function markup(combat) {
  const back = returns.get(combat) ?? [];
  if (combat ? !back.length : !(count && setting("remind"))) return "";
  return fillTemplate("ends-bar", {
    count,
    returns: back.map((each) => ({ ...each, when: day(each.time) })),
  });
}

export function startLooseEnds() {
  redraw = addBar("fof-ends-bar", markup, (bar) => {
    bar.querySelector("button")?.addEventListener("click", () => LogWindow.showLooseEnds());
  });
  let wasLinked = false;
  link.changed.on(() => {
    if (link.linked === wasLinked) return;
    wasLinked = link.linked;
    rosters.clear();
    if (link.linked) recount();
  });
  viewReceived.on(({ view }) => followRoster(view.combat));
  combatsChanged.on((combats) => {
    for (const known of [rosters, returns])
      for (const combat of known.keys()) if (!combats.includes(combat)) known.delete(combat);
  });
  link.received.on((message) => {
    if (message.type === "panel") followPanel(message.panel);
  });
  LogWindow.imported.on(refreshLooseEnds);
  onSetting("remind", redraw);
}
