import { selectedKeys, singledOutKeys } from "../foundry/combats.mjs";
import { clearDefences, hasDefences } from "../foundry/effects.mjs";
import { attempt, notify } from "../foundry/notices.mjs";
import { readGuest } from "../foundry/snapshot.mjs";
import { onSelection } from "../foundry/table.mjs";
import { highlight } from "../foundry/tokens.mjs";
import { me } from "../foundry/world.mjs";
import { Refusal } from "../language/refusal.mjs";
import { say } from "../language/words.mjs";
import { link } from "../link/link.mjs";
import { runsBuiltIn } from "../link/place.mjs";
import { act, views, viewsChanged } from "../table/gm.mjs";
import { noteFocus } from "./focus.mjs";
import { LiveWindow } from "./live-window.mjs";
import { LogWindow } from "./log-window.mjs";
import { passKeyboardTo } from "./panels.mjs";
import { listenToPrompts } from "./prompts.mjs";
import { retreatContext } from "./retreat/context.mjs";
import { listenToDrags } from "./retreat/drag-and-drop.mjs";
import { Edits, forgetTags } from "./retreat/edits.mjs";
import { Marks } from "./retreat/marks.mjs";
import { SetupWindow } from "./setup-window.mjs";

/** @import { Act, Answer } from "../../../schemas/incoming" */
/** @import { GmView, Prompt } from "../../../schemas/outgoing" */

/** @param {GmView | undefined} view */
export const isWatching = (view) => Boolean(view?.window?.watchers.includes(me().id));

function whyStale() {
  if (!runsBuiltIn()) return "ui.stale";
  return link.state === "starting" ? "built_in.waiting" : "built_in.stale";
}

/** One combat's open retreat. The service says whether it is open, so a reload brings it back. */
export class RetreatWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["fof-retreat"],
    window: { title: "FOF.window.retreat", icon: "fa-solid fa-person-running", resizable: true },
    position: { width: 720, top: 20 },
  };

  /** @type {Map<string, RetreatWindow>} */
  static #open = new Map();

  /** Combats whose window this GM has closed, while the service may still say that it is open. @type {Set<string>} */
  static #left = new Set();

  /** @override */
  template = "retreat";

  #marks;
  #edits = new Edits(
    (action) => this.#send(action),
    () => this.redraw(),
  );
  /** The view that is on screen. */
  #view;

  /** @param {GmView} view */
  constructor(view) {
    super({ id: `fof-retreat-${view.combat}` });
    this.#marks = new Marks(singledOutKeys(view.combat));
    this.#view = view;
  }

  static follow() {
    viewsChanged.on(() => this.#sync());
    link.changed.on(() => this.#sync());
    link.received.on(({ type }) => {
      if (type !== "notice") return; // A notice may say that Foundry refused to write a tag.
      forgetTags();
      this.#sync();
    });
    onSelection(() => {
      for (const window of this.#open.values()) {
        window.#marks.tickOnly(selectedKeys());
        window.redraw();
      }
    });
  }

  static #sync() {
    for (const combat of new Set([...views.keys(), ...this.#open.keys()])) {
      const view = views.get(combat);
      const window = this.#open.get(combat);
      if (!isWatching(view)) this.#left.delete(combat);
      if (!view || !isWatching(view) || this.#left.has(combat)) {
        this.#open.delete(combat);
        window?.dismiss();
      } else if (window) window.#refresh(view);
      else this.#open.set(combat, new RetreatWindow(view)).get(combat)?.appear();
    }
  }

  /** A minimised window opens out for a new question that cannot wait. @param {GmView} view */
  #refresh(view) {
    const known = new Set(this.#view.prompts.flatMap(({ id, urgent }) => (urgent ? id : [])));
    if (this.minimized && view.prompts.some(({ id, urgent }) => urgent && !known.has(id))) this.maximize();
    this.redraw();
  }

  /** @param {string} combat */
  static async bringUp(combat) {
    this.#left.delete(combat);
    this.#sync();
    await this.#open.get(combat)?.show();
  }

  /** @param {string} combat @returns {boolean} Whether there are last numbers to show. */
  static showStale(combat) {
    const known = isWatching(views.get(combat));
    if (known) this.bringUp(combat);
    return known;
  }

  /** @override @param {foundry.applications.api.ApplicationV2.ClosingOptions} [options] */
  async close(options) {
    const { combat } = this.#view;
    RetreatWindow.#open.delete(combat);
    RetreatWindow.#left.add(combat);
    if (link.linked) this.#act({ do: "leave" });
    return super.close(options);
  }

  /** @override */
  async dismiss() {
    const byKeyboard = this.rendered && noteFocus(this.element);
    await super.dismiss();
    if (byKeyboard && this.#view.window) passKeyboardTo(this.#view.window.retreat);
  }

  /** @override */
  _onClose() {
    highlight([], new MouseEvent("pointerout"));
    this.#edits.discard();
  }

  /** @override */
  context() {
    const latest = views.get(this.#view.combat);
    if (latest?.window) this.#view = latest;
    const { window, prompts } = this.#view;
    if (!window) return {};
    return {
      ...retreatContext(window, prompts, this.#marks),
      stale: !link.linked && whyStale(),
      leftovers: !link.linked && hasDefences(),
      refusal: this.#edits.refusal,
    };
  }

  /** @override */
  async _onRender() {
    this.#edits.mark(this.element);
  }

  /** @param {Act["action"]} action @param {number} [seen] */
  #send = (action, seen = this.#view.revision) => act(this.#view.combat, action, seen);

  /** @param {Act["action"]} action */
  #act = (action) => attempt(this.#send(action));

  /**
   * The GM may have clicked straight after typing in a field, whose value may yet be refused.
   * @param {Prompt} prompt
   * @param {Answer} action
   */
  async #answer(prompt, action) {
    const seen = this.#view.revision;
    if (prompt.place === "footer" && action.choice !== "cancel" && !(await this.#edits.allStored()))
      throw Refusal.because("invalid", "ui.waits", { problem: this.#edits.refusal ?? "" });
    await this.#send(action, seen);
  }

  get #forces() {
    return this.#view.window?.setup?.forces ?? [];
  }

  /** @param {string[]} keys */
  #untick(keys) {
    const creatures = this.#forces.flatMap((force) => force.creatures);
    const tokens = creatures.filter(({ key }) => keys.includes(key)).map(({ token }) => token);
    this.#marks.tick(tokens, false);
  }

  /** @param {string[]} keys @param {string} to */
  #move(keys, to) {
    this.#untick(keys);
    return this.#act({ do: "move", creatures: keys, to });
  }

  /** Dragging a ticked creature also drags the other ticked creatures of its Force. @param {string[]} keys */
  #withTicked(keys) {
    const ticked = this.#forces.map((force) => this.#marks.tickedIn(force));
    return ticked.find((those) => keys.every((key) => those.includes(key))) ?? keys;
  }

  /** @param {string} drawer */
  #toggle(drawer) {
    this.#marks.toggle(drawer);
    forgetTags(); // A checkbox that is off screen would never learn that its tick was stored.
    this.redraw();
  }

  /** @override @type {LiveWindow["clicks"]} */
  clicks = {
    set: (data) => this.#edits.set(data, data.value ?? JSON.parse(data.json ?? "null")),
    discard: () => {
      this.#edits.discard();
      this.redraw();
    },
    move: ({ creatures = "[]", to }) => this.#move(JSON.parse(creatures), to),
    cover: ({ creatures = "[]" }) => {
      this.#untick(JSON.parse(creatures));
      return this.#act({ do: "cover", creatures: JSON.parse(creatures) });
    },
    stay: ({ creatures = "[]", part }) =>
      this.#act({ do: "stay", creatures: JSON.parse(creatures), stays: part === "stay" }),
    merge: ({ force, into }) => this.#act({ do: "merge", force, into }),
    part: async ({ creature, part }) => {
      if (!(await this.#act({ do: "take_part", creature, choice: /** @type {"stay"} */ (part) }))) return;
      // The question that follows is below the Forces, and may be out of sight.
      if (part === "contribute") await this.reveal(`[data-prompt*="${CSS.escape(creature)}:"]`);
    },
    toggle: ({ drawer }) => this.#toggle(drawer),
    untick: () => {
      this.#marks.tickOnly([]);
      this.redraw();
    },
    log: () => LogWindow.show(),
    setup: () => SetupWindow.show(),
    clear: () => clearDefences().then(() => this.redraw()),
  };

  /** @param {HTMLInputElement} control */
  #changed(control) {
    if (control.dataset.tick) {
      this.#marks.tick(JSON.parse(control.dataset.tick), control.checked);
      this.redraw();
    } else if (control.dataset.field) this.#edits.store(control);
  }

  /** Escape takes back what was typed, or else shuts the drawer. @param {KeyboardEvent} event */
  #escape(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (this.#edits.abandon(target)) this.redraw();
    else if (this.#marks.drawer) {
      const opener = `[aria-expanded][data-drawer="${CSS.escape(this.#marks.drawer)}"]`;
      /** @type {HTMLElement | null} */ (this.element.querySelector(opener))?.focus();
      this.#toggle(this.#marks.drawer);
    } else return;
    event.preventDefault();
  }

  /** @param {string} uuid @param {string} force */
  async #join(uuid, force) {
    const creature = await readGuest(uuid);
    if ("cause" in creature) {
      const why = { key: `aside.${creature.cause}`, args: { detail: creature.detail ?? "" } };
      return notify("warn", say("aside.cannot_join", { name: creature.name, why }));
    }
    if (!(await this.#act({ do: "join", force, creature, count: 1 }))) return;
    // The drawer opens with the creature's count, which the GM will want to set.
    const joined = views.get(this.#view.combat)?.window?.setup?.forces.find(({ id }) => id === force);
    this.#toggle(`creature ${joined?.creatures.at(-1)?.key}`);
  }

  /** @override @param {HTMLElement} root */
  listen(root) {
    root.addEventListener("change", ({ target }) => this.#changed(/** @type {HTMLInputElement} */ (target)));
    root.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#escape(event);
    });
    root.addEventListener("toggle", () => this.redraw(), { capture: true });
    for (const kind of ["pointerover", "focusin", "pointerleave"]) {
      root.addEventListener(kind, (event) => {
        /** @type {HTMLElement | null} */
        const tile = /** @type {Element} */ (event.target).closest("[data-tokens]");
        highlight(JSON.parse(tile?.dataset.tokens ?? "[]"), event);
      });
    }
    listenToPrompts(root, (id) => {
      const prompt = this.#view.prompts.find((each) => each.id === id);
      return prompt && { prompt, send: (action) => this.#answer(prompt, action) };
    });
    listenToDrags(root, {
      moved: (keys, to) => this.#move(this.#withTicked(keys), to),
      joined: (uuid, to) => this.#join(uuid, to),
    });
  }
}
