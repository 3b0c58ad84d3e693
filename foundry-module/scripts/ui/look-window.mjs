import { onAnyChange } from "../foundry/changes.mjs";
import { currentCombatId, selectedKeys, startCombatFromSelection } from "../foundry/combats.mjs";
import { actorsNamed } from "../foundry/entrants.mjs";
import { attempt } from "../foundry/notices.mjs";
import { within } from "../foundry/promises.mjs";
import { onSelection } from "../foundry/table.mjs";
import { say } from "../language/words.mjs";
import { link } from "../link/link.mjs";
import { act } from "../table/gm.mjs";
import { look } from "../table/look.mjs";
import { LiveWindow } from "./live-window.mjs";
import { answerContext, rowOf, sideContext } from "./look/context.mjs";
import { drafts } from "./morph.mjs";
import { RetreatWindow } from "./retreat-window.mjs";
import { listenToDrags } from "./retreat/drag-and-drop.mjs";

/** @import { Side } from "../table/look.mjs" */

const QUIET_MS = 100; // Foundry reports a selection, or a rest, one document at a time
const PATIENCE_MS = 200; // A slower answer finds the window open, and saying that it is at work
const SEARCH = "look search";

/** @param {string} row */
const entriesIn = (row) => look.entries.filter((entry) => rowOf(entry) === row);

/** Could they get away from this? Only its last button changes anything in the world. */
export class LookWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "fof-look",
    classes: ["fof-look"],
    window: { title: "FOF.window.look", icon: "fa-solid fa-binoculars", resizable: true },
    position: { width: 720, top: 20 },
  };

  /** The one that is on screen, or was last. @type {LookWindow | null} */
  static #latest = null;
  /** Whether `open` is about to show it. Foundry's settings menu shows it without that. */
  static #prepared = false;

  /** An open look is kept as it is, unless a side is given. @param {{party?: string[], foes?: string[]}} [given] */
  static async open(given = {}) {
    const isKept = LookWindow.#latest?.rendered && !given.party && !given.foes;
    const answered = look.update(() => (isKept ? look.followSelection() : look.begin(given)));
    await within(PATIENCE_MS, answered);
    LookWindow.#prepared = true;
    await LookWindow.show()?.finally(() => (LookWindow.#prepared = false));
    await answered;
  }

  /** Keeps an open look up to date with the sheets, the selection and the link. */
  static follow() {
    /** @param {() => unknown} [change] */
    const whenQuiet = (change) =>
      foundry.utils.debounce(() => {
        if (LookWindow.#latest?.rendered) look.update(change);
      }, QUIET_MS);
    onAnyChange(whenQuiet());
    link.changed.on(whenQuiet());
    onSelection(whenQuiet(() => look.followSelection()));
    look.changed.on(() => LookWindow.#latest?.redraw());
  }

  /** @override @type {LiveWindow["clicks"]} */
  clicks = {
    add: ({ uuid }) => this.#add(uuid),
    addSelection: () => look.update(() => look.addSelection()),
    remove: ({ row }) => look.update(() => look.setCount(entriesIn(row), 0)),
    move: ({ row }) =>
      look.update(() => {
        for (const entry of entriesIn(row)) entry.side = entry.side === "party" ? "foes" : "party";
      }),
    start: () => this.#startCombat(),
  };

  /** @param {string} uuid */
  #add(uuid) {
    drafts.delete(SEARCH);
    /** @type {HTMLElement | null} */ (this.element.querySelector("[type=search]"))?.focus();
    return look.update(() => look.add(uuid, "foes"));
  }

  async #startCombat() {
    const combat = await this.work(startCombatFromSelection);
    if (!combat) return;
    await this.dismiss();
    if (await attempt(act(combat, { do: "open" }))) await RetreatWindow.bringUp(combat);
  }

  /** @param {HTMLInputElement} field */
  #edit({ name, value, dataset: { row = "", draft = "", where, difficult } }) {
    return look.update(() => {
      if (name === "count" && value !== "") look.setCount(entriesIn(row), Number(value));
      if (name === "down") look.down = value;
      if (name === "place")
        look.ground = { place: /** @type {never} */ (where), difficult: difficult === "true" };
      drafts.delete(draft);
    });
  }

  /** @override */
  context() {
    const search = String(drafts.get(SEARCH) ?? "");
    const sides = [sideContext(look.entries, "party"), sideContext(look.entries, "foes")];
    return {
      sides,
      answer: look.answer && answerContext(look.answer),
      problem: look.problem || say(sides[0].rows.length ? "look.needs.foes" : "look.needs.party"),
      searching: Boolean(search.trim()),
      matches: actorsNamed(search),
      newlySelected: look.newlySelected.length,
      canStart: !currentCombatId(),
      selected: selectedKeys().length,
    };
  }

  /** @override @param {HTMLElement} root */
  listen(root) {
    LookWindow.#latest = this;
    if (LookWindow.#prepared)
      this.redraw(); // The answer may have come during the first render.
    else look.update(() => look.begin({}));
    listenToDrags(root, {
      moved: () => {},
      joined: (uuid, side) => look.update(() => look.add(uuid, /** @type {Side} */ (side))),
    });
    /** @param {Event} event */
    const fieldOf = ({ target }) => /** @type {HTMLInputElement} */ (target);
    root.addEventListener("input", (event) => {
      if (fieldOf(event).type === "search") this.redraw();
    });
    root.addEventListener("change", (event) => {
      if (fieldOf(event).name) this.#edit(fieldOf(event));
    });
    root.addEventListener("keydown", (event) => {
      const { type, value } = fieldOf(event);
      if (event.key !== "Enter" || event.isComposing || type !== "search") return;
      const [first] = actorsNamed(value);
      if (first) this.#add(first.uuid);
    });
  }
}
