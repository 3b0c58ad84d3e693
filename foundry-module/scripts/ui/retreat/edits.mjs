// Sends what the GM types or ticks. A field that is refused keeps its text, and holds up the roll.
import { attempt } from "../../foundry/notices.mjs";
import { Refusal } from "../../language/refusal.mjs";
import { drafts, valueOf } from "../morph.mjs";
import { typedNumber } from "./controls.mjs";

/** @import { Set as SetAction } from "../../../../schemas/incoming" */

const ON_ACTOR = /\b(colossal|monstrous)$/;
const ABOUT_THE_VALUE = ["invalid", "limit", "bad_message"];

export function forgetTags() {
  for (const draft of drafts.keys()) if (ON_ACTOR.test(draft)) drafts.delete(draft);
}

export class Edits {
  /** Why each field was refused, by its `data-draft`. @type {Map<string, string>} */
  #refused = new Map();
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();
  #send;
  #redraw;

  /**
   * @param {(action: SetAction) => Promise<unknown>} send It keeps them in order.
   * @param {() => void} redraw For what the view that answers an edit does not already show.
   */
  constructor(send, redraw) {
    this.#send = send;
    this.#redraw = redraw;
  }

  get refusal() {
    return this.#refused.values().next().value;
  }

  async allStored() {
    await this.#latest;
    return !this.#refused.size;
  }

  /**
   * @param {DOMStringMap} address
   * @param {SetAction["value"]} value
   * @param {boolean} [typed] Whether a refusal stays in the field, rather than passing as a notice.
   * @returns {Promise<boolean>} Whether it was stored.
   */
  set({ on, target = "", field = "" }, value, typed = false) {
    const draft = `${on} ${target} ${field}`;
    const sent = this.#send({ do: "set", on: /** @type {SetAction["on"]} */ (on), target, field, value });
    const stored = sent.then(
      () => {
        if (!this.#refused.delete(draft)) return true;
        if (!typed) drafts.delete(draft);
        this.#redraw();
        return true;
      },
      (error) => {
        if (!(typed && error instanceof Refusal && ABOUT_THE_VALUE.includes(error.code)))
          return attempt(sent);
        this.#refused.set(draft, error.message);
        this.#redraw();
        return false;
      },
    );
    this.#latest = stored;
    return stored;
  }

  /** @param {HTMLInputElement} control */
  async store(control) {
    const { draft = "", kind, field = "" } = control.dataset;
    const entered = valueOf(control);
    /** @type {SetAction["value"]} */
    let value = kind === "number" || kind === "fraction" ? typedNumber(control.value) : entered;
    if (field === "using") {
      const ticked = control.closest(".fof-ways")?.querySelectorAll("input:checked") ?? [];
      value = /** @type {"walk"[]} */ ([...ticked].map((box) => box.getAttribute("value")));
    }
    if (field === "rides") value ||= null;
    const stored = await this.set(control.dataset, value, control.type === "text");
    // A tag shows in a view only once it has been written to the actor, and the tick should not blink.
    const underWay = stored && ON_ACTOR.test(field);
    if (underWay || this.#refused.has(draft) || drafts.get(draft) !== entered) return;
    drafts.delete(draft);
    this.#redraw();
  }

  /** Takes back what was typed in this field. @param {HTMLElement} control @returns {boolean} Whether there was any. */
  abandon({ dataset: { draft = "", field } }) {
    this.#refused.delete(draft);
    return Boolean(field) && drafts.delete(draft);
  }

  discard() {
    for (const draft of this.#refused.keys()) drafts.delete(draft);
    this.#refused.clear();
  }

  /** @param {HTMLElement} root */
  mark(root) {
    for (const draft of this.#refused.keys())
      root.querySelector(`[data-draft="${CSS.escape(draft)}"]`)?.setAttribute("aria-invalid", "true");
    const held = this.#refused.size ? root.querySelectorAll(".fof-footer .fof-primary") : [];
    // A `disabled` button would miss the click with which the GM leaves the corrected field.
    for (const button of held) button.setAttribute("aria-disabled", "true");
  }
}
