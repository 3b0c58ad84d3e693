// The GM's part of a card. It comes from the service each time, and is never stored in the message.
import { onCardDrawn } from "../foundry/cards.mjs";
import { me } from "../foundry/world.mjs";
import { act } from "../gm-table.mjs";
import { link } from "../link/link.mjs";
import { combatsChanged } from "../link/stream.mjs";
import { Refusal } from "../words.mjs";
import { contestContext } from "./breakdown.mjs";
import { keepDrafts, morph } from "./morph.mjs";
import { released, watchPresses } from "./pressing.mjs";
import { listenToPrompts, promptContext, showConditionalFields } from "./prompts.mjs";
import { renderTemplate } from "./templates.mjs";
import { veilWhileRolling } from "./veil.mjs";

/** @import { Panel } from "../../../schemas/outgoing" */

// Foundry draws a message before it puts it in the page, so a panel that is not there yet may be about to be.
const DRAWING_MS = 60_000;

/** @type {Map<string, Panel>} */
const panels = new Map();
/** @type {Map<HTMLElement, {retreat: string, since: number}>} */
const mounts = new Map();
/** So that a card which Foundry draws again has its panel at once, and does not jump. @type {WeakMap<Panel, string>} */
const drawn = new WeakMap();

/** @param {Panel} panel */
export const panelContext = (panel) => ({
  ...panel,
  stale: !link.linked,
  contest: contestContext(panel.contest),
  prompts: panel.prompts.map(promptContext),
});

/** @param {Iterable<Panel>} among @param {string} id */
export function findPrompt(among, id) {
  for (const { combat, prompts } of among) {
    const prompt = prompts.find((each) => each.id === id);
    if (prompt)
      return { prompt, send: (/** @type {Parameters<typeof act>[1]} */ action) => act(combat, action) };
  }
  return undefined;
}

function mounted() {
  for (const [element, { since }] of mounts) {
    if (!element.isConnected && Date.now() - since > DRAWING_MS) mounts.delete(element);
  }
  return new Set([...mounts.values()].map(({ retreat }) => retreat));
}

/** @param {HTMLElement} element @param {string} html */
function fill(element, html) {
  morph(element, html);
  showConditionalFields(element);
}

/** @param {string} retreat */
async function draw(retreat) {
  await released();
  const panel = panels.get(retreat);
  if (!panel) return;
  const html = await renderTemplate("panel", panelContext(panel));
  if (panels.get(retreat) !== panel) return;
  drawn.set(panel, html);
  for (const [element, mount] of mounts) if (mount.retreat === retreat) fill(element, html);
}

/** @param {string} retreat */
async function ask(retreat) {
  try {
    if (link.linked)
      panels.set(retreat, (await link.request((id) => ({ type: "ask_panel", id, retreat }))).panel);
  } catch (error) {
    // A card from another service's history simply has no panel.
    if (!(error instanceof Refusal)) throw error;
  }
  await draw(retreat);
}

export function watchCards() {
  onCardDrawn((message, retreat, rolls) => {
    const card = message.querySelector(".fof-card");
    if (card) veilWhileRolling(card, retreat, rolls);
    if (!me().isGM || !card) return;
    const element = Object.assign(message.ownerDocument.createElement("div"), { className: "fof fof-panel" });
    card.after(element);
    keepDrafts(element);
    watchPresses(element);
    listenToPrompts(element, (id) => findPrompt(panels.values(), id));
    mounted();
    mounts.set(element, { retreat, since: Date.now() });
    const panel = panels.get(retreat);
    fill(element, (panel && drawn.get(panel)) ?? "");
    (panel ? draw : ask)(retreat);
  });
}

export function startPanels() {
  let wasLinked = false;
  const askAgain = () => {
    const shown = mounted();
    for (const retreat of panels.keys()) if (!shown.has(retreat)) panels.delete(retreat);
    shown.forEach(ask);
  };
  link.changed.on(() => void (wasLinked !== (wasLinked = link.linked) && askAgain()));
  combatsChanged.on(askAgain);
  link.received.on((message) => {
    if (message.type !== "panel") return;
    panels.set(message.panel.retreat, message.panel);
    draw(message.panel.retreat);
  });
}
