import { diceSettled } from "../foundry/dice.mjs";
import { controlsOnScreen, onTokenControls, rightEdgeOfMap } from "../foundry/interface.mjs";
import { me } from "../foundry/world.mjs";
import { act, views, viewsChanged } from "../table/gm.mjs";
import { playerAct, viewsReceived } from "../table/player.mjs";
import { rowChip } from "./chips.mjs";
import { LiveWindow } from "./live-window.mjs";
import { duePrompt, findPrompt, panelContext } from "./panels.mjs";
import { listenToPrompts, promptContext } from "./prompts.mjs";
import { markResultsSeen, resultsChanged, startResults, unseenResults } from "./results.mjs";
import { isWatching } from "./retreat-window.mjs";

/** @import { Panel, PlayerView } from "../../../schemas/outgoing" */

const MARGIN = 16;
const CLEAR_OF_TOOLS = 120;

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** A player's prompts; and whatever is due from a GM that neither the Retreat window nor the chat is showing. */
class PromptWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "fof-prompts",
    window: { title: "FOF.window.prompts", icon: "fa-solid fa-person-running" },
    classes: ["fof-asking"],
    position: { width: 360 },
  };

  /** @type {PlayerView[]} */
  #views = [];
  /** @type {Panel[]} */
  #results = [];
  /** @type {Set<string>} */
  #announced = new Set();
  /** @type {Set<string>} */
  #landed = new Set();
  #updates = 0;

  constructor() {
    super();
    onTokenControls(() => this.place({ opening: false }));
  }

  /** A bare note, such as that a retreat was called off, must not keep a player from calling for another. */
  get hasPrompts() {
    return this.#views.some(
      ({ lines, prompts }) => lines.length || prompts.some(({ choices }) => choices.length),
    );
  }

  /**
   * The window opens for each new question, but does not reopen for one that the user has closed.
   * @param {PlayerView[]} all
   * @param {Panel[]} [results]
   */
  async update(all, results = []) {
    const update = ++this.#updates;
    const views = all.filter(({ prompts }) => prompts.length);
    // A question about a result would give it away while the dice still roll.
    for (const { card } of views) {
      if (!card || this.#landed.has(card)) continue;
      await diceSettled(card);
      this.#landed.add(card);
    }
    if (update !== this.#updates) return;
    this.#views = views;
    this.#results = results;
    const urgent = views.flatMap(({ prompts }) => prompts.filter((each) => each.urgent).map(({ id }) => id));
    urgent.push(...results.flatMap((panel) => [panel.retreat, duePrompt(panel)?.id ?? panel.retreat]));
    const fresh = urgent.some((id) => !this.#announced.has(id));
    this.#announced = new Set(urgent);
    if (!views.length && !results.length) await this.dismiss();
    else if (fresh) await this.appear();
    else this.redraw();
  }

  /** @override */
  context() {
    const views = this.#views.map((view) => ({
      ...view,
      chips: view.chips.map(rowChip),
      prompts: view.prompts.map((prompt) => promptContext(prompt)),
    }));
    return {
      views,
      results: this.#results.map((panel) => panelContext(panel, { scope: "card", due: true })),
    };
  }

  /** @override @param {foundry.applications.api.ApplicationV2.ClosingOptions} [options] */
  async close(options) {
    markResultsSeen();
    return super.close(options);
  }

  /** Moves to the first corner of the map where it covers none of Foundry's controls. @override @param {{opening: boolean}} how */
  place({ opening }) {
    if (!this.rendered) return;
    const box = this.element.getBoundingClientRect();
    const lefts = [rightEdgeOfMap() - box.width - MARGIN, CLEAR_OF_TOOLS];
    const corners = [MARGIN, innerHeight - box.height - CLEAR_OF_TOOLS].flatMap((top) =>
      lefts.map((left) => new DOMRect(left, top, box.width, box.height)),
    );
    const controls = controlsOnScreen();
    const free = [...(opening ? [] : [box]), ...corners].find(
      (at) => !controls.some((each) => overlap(at, each)),
    );
    const { left, top } = free ?? corners[0];
    if (free !== box) this.setPosition({ left, top });
  }

  /** @override @param {HTMLElement} root */
  listen(root) {
    listenToPrompts(root, (id) => {
      for (const { combat, prompts } of this.#views) {
        const prompt = prompts.find((each) => each.id === id);
        if (prompt) return { prompt, send: (action) => (me().isGM ? act : playerAct)(combat, action) };
      }
      return findPrompt(this.#results, id);
    });
  }
}

/** @type {PromptWindow | undefined} */
let window;
export const promptWindow = () => (window ??= new PromptWindow());

function showWhatIsDueFromGM() {
  const results = unseenResults();
  const inResults = new Set(results.flatMap(({ prompts }) => prompts.map(({ id }) => id)));
  const unwatched = [...views.values()].filter((view) => !isWatching(view));
  promptWindow().update(
    unwatched.map((view) => ({
      ...view,
      lines: [],
      chips: [],
      prompts: view.prompts.filter(({ id, urgent }) => urgent && !inResults.has(id)),
    })),
    results,
  );
}

export function startPromptWindow() {
  viewsReceived.on((all) => promptWindow().update(all));
  viewsChanged.on(showWhatIsDueFromGM);
  resultsChanged.on(showWhatIsDueFromGM);
  startResults();
}
