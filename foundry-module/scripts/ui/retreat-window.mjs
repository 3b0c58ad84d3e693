import { selectedKeys } from "../foundry/combats.mjs";
import { clearDefences, hasDefences } from "../foundry/defence.mjs";
import { readGuest } from "../foundry/snapshot.mjs";
import { onSelection } from "../foundry/table.mjs";
import { me } from "../foundry/world.mjs";
import { act, views, viewsChanged } from "../gm-table.mjs";
import { link } from "../link/link.mjs";
import { attempt, notify, say } from "../words.mjs";
import { contestContext } from "./breakdown.mjs";
import { dcControl, retreatControls, typedNumber } from "./controls.mjs";
import { listenToDrags } from "./dragging.mjs";
import { forcesContext } from "./forces.mjs";
import { LiveWindow } from "./live-window.mjs";
import { LogWindow } from "./log-window.mjs";
import { drafts, isControl, valueOf } from "./morph.mjs";
import { listenToPrompts, promptContext } from "./prompts.mjs";
import { SetupWindow } from "./setup-window.mjs";

/** @import { Act, Set as SetAction } from "../../../schemas/incoming" */
/** @import { GmView } from "../../../schemas/outgoing" */

const ON_ACTOR = /\b(colossal|monstrous)$/;

function forgetTags() {
  for (const draft of drafts.keys()) if (ON_ACTOR.test(draft)) drafts.delete(draft);
}

/** @param {Set<string>} set @param {string} key */
const toggle = (set, key) => set.delete(key) || set.add(key);

/** @param {GmView | undefined} view */
export const isWatching = (view) => Boolean(view?.window?.watchers.includes(me().id));

/** One combat's open retreat. The service says whether it is open, so a reload brings it back. */
export class RetreatWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["fof-retreat"],
    window: { title: "FOF.window.retreat", icon: "fa-solid fa-person-running", resizable: true },
    position: { width: 780, top: 20 },
  };

  /** @type {Map<string, RetreatWindow>} */
  static #open = new Map();

  /** Combats whose window this GM has closed, while the service may still say that it is open. @type {Set<string>} */
  static #left = new Set();

  /** @override */
  template = "retreat";

  #marks = { selected: new Set(selectedKeys()), unfolded: new Set() };
  /** The view that is on screen. */
  #view;

  /** @param {GmView} view */
  constructor(view) {
    super({ id: `fof-retreat-${view.combat}` });
    this.#view = view;
  }

  static follow() {
    viewsChanged.on(() => this.#sync());
    link.changed.on(() => this.#sync());
    link.received.on(({ type }) => {
      if (type !== "notice") return; // perhaps that Foundry refused to write a tag
      forgetTags();
      this.#sync();
    });
    onSelection(() => {
      for (const window of this.#open.values()) {
        window.#marks.selected = new Set(selectedKeys());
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
      } else if (window) window.redraw();
      else this.#open.set(combat, new RetreatWindow(view)).get(combat)?.show();
    }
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
  context() {
    const latest = views.get(this.#view.combat);
    if (latest?.window) this.#view = latest;
    const { window, prompts } = this.#view;
    if (!window) return {};
    const { setup, procedure, group } = window;
    const contest = procedure === "contest";
    return {
      ...window,
      stale: !link.linked,
      leftovers: !link.linked && hasDefences(),
      procedures: [
        { id: "contest", chosen: contest, escape: window.contest?.escape },
        { id: "group_check", chosen: !contest, escape: group?.escape },
      ],
      isContest: contest,
      contest: contest && contestContext(window.contest),
      group: !contest && group && { ...group, control: dcControl(group) },
      controls: setup && retreatControls(setup),
      forces: setup && forcesContext(setup, contest, this.#marks),
      prompts: prompts.filter(({ place }) => place !== "footer").map(promptContext),
      footer: prompts.filter(({ place }) => place === "footer").map(promptContext),
    };
  }

  /** @param {Act["action"]} action */
  #send = (action) => act(this.#view.combat, action, this.#view.revision);

  /** @param {Act["action"]} action */
  #act = (action) => attempt(this.#send(action));

  /** @param {DOMStringMap} data @param {SetAction["value"]} value */
  #set({ on, target = "", field = "" }, value) {
    return this.#act({ do: "set", on: /** @type {SetAction["on"]} */ (on), target, field, value });
  }

  /** @param {string[]} creatures @param {string} to */
  #move(creatures, to) {
    for (const key of creatures) this.#marks.selected.delete(key);
    return this.#act({ do: "move", creatures, to });
  }

  /** @param {string} force */
  #selectedIn(force) {
    const creatures = this.#view.window?.setup?.forces.find(({ id }) => id === force)?.creatures ?? [];
    return creatures.map(({ key }) => key).filter((key) => this.#marks.selected.has(key));
  }

  /** @override @type {LiveWindow["clicks"]} */
  clicks = {
    set: (data) => this.#set(data, data.value ?? JSON.parse(data.json ?? "null")),
    move: ({ creature, from, to }) => this.#move(creature ? [creature] : this.#selectedIn(from), to),
    merge: ({ force, into }) => this.#act({ do: "merge", force, into }),
    part: async ({ creature, part }) => {
      await this.#act({ do: "take_part", creature, choice: /** @type {"stay"} */ (part) });
      // The question that follows is at the top of the window, and the button may be far below.
      if (part === "contribute") await this.reveal(`[data-prompt*="${CSS.escape(creature)}:"]`);
    },
    unfold: ({ creature }) => {
      toggle(this.#marks.unfolded, creature);
      forgetTags(); // Only a box that is on screen learns that its tick was stored.
      this.redraw();
    },
    log: () => LogWindow.show(),
    setup: () => SetupWindow.show(),
    clear: () => clearDefences().then(() => this.redraw()),
  };

  /** @param {HTMLElement} element */
  async #changed(element) {
    if (!isControl(element)) return;
    const data = element.dataset;
    if (data.select) toggle(this.#marks.selected, data.select);
    else if (data.field === "using") {
      const ticked = element.closest(".fof-ways")?.querySelectorAll("input:checked") ?? [];
      await this.#set(data, /** @type {"walk"[]} */ ([...ticked].map((box) => box.getAttribute("value"))));
      drafts.delete(data.draft ?? "");
    } else if (data.field) {
      const typed = valueOf(element);
      const numeric = ["number", "fraction"].includes(data.kind ?? "");
      const stored = await this.#set(data, numeric ? typedNumber(element.value) : typed);
      // A tag shows in a view only once it has been written to the actor, and the tick should not blink.
      const underWay = stored && ON_ACTOR.test(data.field);
      if (!underWay && drafts.get(data.draft ?? "") === typed) drafts.delete(data.draft ?? "");
    } else return;
    this.redraw();
  }

  /** @param {string} uuid @param {string} force */
  async #join(uuid, force) {
    const creature = await readGuest(uuid);
    if ("cause" in creature) {
      const why = { key: `aside.${creature.cause}`, args: { detail: creature.detail ?? "" } };
      return notify("warn", say("aside.cannot_join", { name: creature.name, why }));
    }
    if (!(await this.#act({ do: "join", force, creature, count: 1 }))) return;
    // Its count is the first thing in its unfolded row.
    const creatures = views
      .get(this.#view.combat)
      ?.window?.setup?.forces.find(({ id }) => id === force)?.creatures;
    this.#marks.unfolded.add(creatures?.at(-1)?.key);
    this.redraw();
  }

  /** @override @param {HTMLElement} root */
  listen(root) {
    root.addEventListener("change", ({ target }) => this.#changed(/** @type {HTMLElement} */ (target)));
    listenToPrompts(root, (id) => {
      const prompt = this.#view.prompts.find((each) => each.id === id);
      return prompt && { prompt, send: this.#send };
    });
    listenToDrags(root, {
      moved: (key, to) => this.#move(this.#marks.selected.has(key) ? this.#selectedWith(key) : [key], to),
      joined: (uuid, to) => this.#join(uuid, to),
    });
  }

  /** Dragging one of the selected takes the others of its Force along. @param {string} key */
  #selectedWith(key) {
    const force = this.#view.window?.setup?.forces.find(({ creatures }) =>
      creatures.some((each) => each.key === key),
    );
    return force ? this.#selectedIn(force.id) : [key];
  }
}
