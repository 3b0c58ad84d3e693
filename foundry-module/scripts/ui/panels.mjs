// The GM's part of a card. It comes from the service each time, and is never stored in the message.
import { onCardDrawn } from "../foundry/cards.mjs";
import { notify } from "../foundry/notices.mjs";
import { Signal } from "../foundry/signal.mjs";
import { me } from "../foundry/world.mjs";
import { say, word } from "../language/words.mjs";
import { link } from "../link/link.mjs";
import { combatsChanged, rollTablesChanged } from "../link/stream.mjs";
import { act } from "../table/gm.mjs";
import { breakdownContext } from "./breakdown.mjs";
import { redrawCard } from "./card.mjs";
import { focusPlace, keyboardIsFree, noteFocus, releaseOnEscape, restoreFocus } from "./focus.mjs";
import { keepFolds } from "./folds.mjs";
import { keepDrafts, morph } from "./morph.mjs";
import { released, watchPresses } from "./presses.mjs";
import { listenToPrompts, promptContext, refreshPrompts } from "./prompts.mjs";
import { watchSight } from "./sight.mjs";
import { fillTemplate, withTemplates } from "./templates.mjs";
import { veilWhileRolling } from "./veil.mjs";

/** @import { Answer } from "../../../schemas/incoming" */
/** @import { Panel } from "../../../schemas/outgoing" */

const NEAR_END_PX = 40;

/** @type {Map<string, Panel>} */
const panels = new Map();
/**
 * The retreat of each panel's element. Foundry draws a message before it adds it to the page, and may never
 * add it, so we cannot tell when an element is finished with. It is held weakly, and the browser collects it.
 * @type {Map<WeakRef<HTMLElement>, string>}
 */
const mounts = new Map();
/** The retreat whose panel gets focus once it is on screen. @type {string | null} */
let heir = null;
/** The retreats whose panels are kept up to date even without a card. @type {string[]} */
let followed = [];

export const panelsChanged = new Signal();

/** @param {string} retreat */
export const panelOf = (retreat) => panels.get(retreat);

/** The question that comes next. @param {Panel} panel */
export const duePrompt = (panel) => panel.prompts.find(({ place }) => place === "body");

/** @param {string[]} retreats */
export function follow(retreats) {
  followed = retreats;
  for (const retreat of retreats) if (!panels.has(retreat)) ask(retreat);
}

/** @param {Panel} panel @param {{scope: string, due: boolean}} how `due` is whether the first question is open. */
export function panelContext(panel, { scope, due }) {
  const first = due ? duePrompt(panel) : undefined;
  const rest = panel.prompts.filter((prompt) => prompt !== first);
  return {
    ...panel,
    scope: `${scope} ${panel.retreat}`,
    stale: !link.linked,
    contest: breakdownContext(panel.contest),
    due: first && promptContext(first),
    rest: rest.map((prompt) => promptContext(prompt, false)),
    // A loss has its own lines and questions.
    ends: panel.ends
      .filter(({ kind }) => kind !== "loss")
      .flatMap(({ prompts, settled }) =>
        prompts.map((prompt) => ({ ...promptContext(prompt), gist: settled && say("end.settled") })),
      ),
    gist: rest
      .flatMap(({ title, choices }) => title ?? choices[0]?.label ?? [])
      .map(word)
      .join(" · "),
  };
}

/** A note that is saved looks as it did before, so the GM is told. @param {string} combat @param {Answer} action */
async function send(combat, action) {
  await act(combat, action);
  if (action.choice === "save_note") notify("info", say("end.saved"));
}

/** @param {Iterable<Panel>} among @param {string} id */
export function findPrompt(among, id) {
  for (const { combat, prompts, ends } of among) {
    const prompt = [...prompts, ...ends.flatMap((end) => end.prompts)].find((each) => each.id === id);
    if (prompt) return { prompt, send: (/** @type {Answer} */ action) => send(combat, action) };
  }
  return undefined;
}

function mounted() {
  for (const held of mounts.keys()) if (!held.deref()) mounts.delete(held);
  return new Set([...mounts.values(), ...followed]);
}

/** @param {string} retreat */
const elementsOf = (retreat) =>
  [...mounts].flatMap(([held, each]) => (each === retreat && held.deref()) || []);

/** @param {HTMLElement} element @param {string} retreat */
function fill(element, retreat) {
  const panel = panels.get(retreat);
  if (!panel) return;
  morph(element, fillTemplate("panel", panelContext(panel, { scope: "card", due: true })));
  refreshPrompts(element);
  if (heir === retreat) inherit(element);
}

/** @param {HTMLElement} element */
function inherit(element) {
  if (!element.checkVisibility() || !element.hasChildNodes()) return;
  heir = null;
  if (keyboardIsFree(element)) focusPlace(element);
}

/** Moves focus to the panel under the card, for a GM who rolled by keyboard. @param {string} retreat */
export function passKeyboardTo(retreat) {
  heir = retreat;
  for (const element of elementsOf(retreat)) if (heir) inherit(element);
}

/** @param {HTMLElement} element @param {() => void} grow */
function keepingInView(element, grow) {
  const wasAtEnd = isScrolledToEnd(element);
  grow();
  if (wasAtEnd) element.scrollIntoView({ block: "nearest" });
}

/** Whether it is in the last message of a chat that is scrolled right down. @param {HTMLElement} element */
function isScrolledToEnd(element) {
  if (element.closest(".chat-message")?.nextElementSibling || !element.checkVisibility()) return false;
  for (let each = element.parentElement; each; each = each.parentElement) {
    if (each.scrollHeight - each.clientHeight - each.scrollTop > NEAR_END_PX) return false;
  }
  return true;
}

/** @param {string} retreat */
async function draw(retreat) {
  await released();
  for (const element of elementsOf(retreat)) keepingInView(element, () => fill(element, retreat));
  panelsChanged.emit();
}

/** @param {string} retreat */
async function ask(retreat) {
  const reply = link.linked && (await link.requestQuietly((id) => ({ type: "ask_panel", id, retreat })));
  // A card from another service's history simply has no panel.
  if (reply) panels.set(retreat, reply.panel);
  await draw(retreat);
}

/** @param {HTMLElement} element @param {() => void} callback */
function onceOnScreen(element, callback) {
  const observer = new ResizeObserver(() => {
    if (!element.isConnected) return;
    observer.disconnect();
    callback();
  });
  observer.observe(element);
}

/** @param {Element} card @param {string} retreat */
function mount(card, retreat) {
  const element = Object.assign(card.ownerDocument.createElement("div"), { className: "fof fof-panel" });
  card.after(element);
  for (const attach of [keepDrafts, keepFolds, watchPresses, releaseOnEscape]) attach(element);
  listenToPrompts(element, (id) => findPrompt(panels.values(), id));
  mounted();
  // Foundry replaces a card's element when it is updated, which would lose the focus.
  const focus = elementsOf(retreat)
    .map((old) => noteFocus(old))
    .find(Boolean);
  mounts.set(new WeakRef(element), retreat);
  watchSight(element, retreat);
  if (panels.has(retreat)) fill(element, retreat);
  else ask(retreat);
  onceOnScreen(element, () => {
    if (focus) restoreFocus(element, focus);
    else if (heir === retreat) inherit(element);
  });
}

export function watchCards() {
  onCardDrawn((message, { id, retreat, stored, rolls }) => {
    const card = message.querySelector(".fof-card");
    if (!card) return;
    veilWhileRolling(card, id, rolls);
    withTemplates(() => {
      redrawCard(card, stored);
      if (retreat && me().isGM) mount(card, retreat);
    });
  });
}

export function startPanels() {
  let wasLinked = false;
  const askAgain = () => {
    const shown = mounted();
    for (const retreat of panels.keys()) if (!shown.has(retreat)) panels.delete(retreat);
    shown.forEach(ask);
  };
  link.changed.on(() => {
    if (wasLinked === link.linked) return;
    wasLinked = link.linked;
    askAgain();
  });
  combatsChanged.on(askAgain);
  rollTablesChanged.on(askAgain);
  link.received.on((message) => {
    if (message.type !== "panel") return;
    panels.set(message.panel.retreat, message.panel);
    draw(message.panel.retreat);
  });
}
