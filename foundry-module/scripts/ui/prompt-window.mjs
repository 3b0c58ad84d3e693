import { diceSettled } from "../foundry/dice.mjs";
import { me } from "../foundry/world.mjs";
import { act, views, viewsChanged } from "../gm-table.mjs";
import { playerAct, viewsReceived } from "../player-table.mjs";
import { LiveWindow } from "./live-window.mjs";
import { listenToPrompts, promptContext } from "./prompts.mjs";
import { isWatching } from "./retreat-window.mjs";

/** @import { PlayerView } from "../../../schemas/outgoing" */

/** A player's prompts; and a GM's that cannot wait, while the Retreat window is closed. */
class PromptWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "fof-prompts",
    window: { title: "FOF.window.prompts", icon: "fa-solid fa-person-running" },
    position: { width: 420, top: 80 },
  };

  /** @override */
  template = "prompts";

  /** @type {PlayerView[]} */
  #views = [];
  /** @type {Set<string>} */
  #announced = new Set();
  /** @type {Set<string>} */
  #landed = new Set();
  #updates = 0;

  get hasPrompts() {
    return this.#views.length > 0;
  }

  /** It opens for a question that it has not yet put, and stays closed if the user closes it. @param {PlayerView[]} all */
  async update(all) {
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
    const urgent = views.flatMap(({ prompts }) => prompts.filter((each) => each.urgent).map(({ id }) => id));
    const fresh = urgent.some((id) => !this.#announced.has(id));
    this.#announced = new Set(urgent);
    if (!views.length) await this.dismiss();
    else if (fresh) await this.show();
    else this.redraw();
  }

  /** @override */
  context() {
    return { views: this.#views.map((view) => ({ ...view, prompts: view.prompts.map(promptContext) })) };
  }

  /** @override @param {HTMLElement} root */
  listen(root) {
    listenToPrompts(root, (id) => {
      for (const { combat, prompts } of this.#views) {
        const prompt = prompts.find((each) => each.id === id);
        if (prompt) return { prompt, send: (action) => (me().isGM ? act : playerAct)(combat, action) };
      }
      return undefined;
    });
  }
}

/** @type {PromptWindow | undefined} */
let window;
export const promptWindow = () => (window ??= new PromptWindow());

export function startPromptWindow() {
  viewsReceived.on((all) => promptWindow().update(all));
  viewsChanged.on(() => {
    const unwatched = [...views.values()].filter((view) => !isWatching(view));
    promptWindow().update(
      unwatched.map((view) => ({ ...view, lines: [], prompts: view.prompts.filter((each) => each.urgent) })),
    );
  });
}
