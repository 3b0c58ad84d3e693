import { brokenPortraits } from "../foundry/tokens.mjs";
import { focusPlace, releaseOnEscape } from "./focus.mjs";
import { keepFolds } from "./folds.mjs";
import { keepDrafts, morph } from "./morph.mjs";
import { released, watchPresses } from "./presses.mjs";
import { refreshPrompts } from "./prompts.mjs";
import { renderTemplate } from "./templates.mjs";

/** A window that is redrawn in place, as often as its data changes. Buttons name their method in `data-do`. */
export class LiveWindow extends foundry.applications.api.ApplicationV2 {
  /** @override @type {foundry.applications.api.ApplicationV2.DefaultOptions} */
  static DEFAULT_OPTIONS = { classes: ["fof-window"], window: { contentClasses: ["fof"] } };

  /**
   * The one instance of each window class. Foundry's settings menu also constructs windows.
   * @type {Map<unknown, LiveWindow>}
   */
  static #single = new Map();

  /** The window `fof-log` is drawn from `log.hbs`. */
  template = this.id.replace("fof-", "");

  /** @type {Record<string, (data: Record<string, string>) => unknown>} */
  clicks = {};

  busy = false;

  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #redrawDue = false;

  static show() {
    if (!LiveWindow.#single.has(this)) LiveWindow.#single.set(this, new this());
    return LiveWindow.#single.get(this)?.show();
  }

  /**
   * We queue renders and closes, since it is unconfirmed that Foundry runs them in order.
   * @param {() => unknown} step
   */
  #inOrder(step) {
    return (this.#queue = this.#queue.then(step).catch(console.error));
  }

  /** Opens the window at the user's request, and focuses it, since Tab cannot reach a window in Foundry. */
  async show() {
    await this.appear();
    if (this.rendered && !this.element.matches(":focus-within")) focusPlace(this.element);
  }

  /** Opens it unasked, and leaves the keyboard where it is. */
  async appear() {
    await this.#inOrder(async () => {
      await released();
      const opening = !this.rendered;
      await this.render({ force: true });
      this.place({ opening });
    });
  }

  /** Closes it because there is nothing to show, and not because the user asked. */
  async dismiss() {
    await this.#inOrder(() => this.rendered && super.close({ animate: false }));
  }

  /** A burst of changes is drawn once. */
  redraw() {
    if (this.#redrawDue) return;
    this.#redrawDue = true;
    this.#inOrder(async () => {
      await released();
      this.#redrawDue = false;
      if (!this.rendered) return;
      await this.render();
      this.place({ opening: false });
    });
  }

  /** Runs a task, unless another is under way. @template T @param {() => Promise<T>} task */
  async work(task) {
    if (this.busy) return undefined;
    this.busy = true;
    this.redraw();
    try {
      return await task();
    } finally {
      this.busy = false;
      this.redraw();
    }
  }

  /** Waits for any redraw that is due. @param {string} selector */
  async reveal(selector) {
    await this.#inOrder(
      () => this.rendered && this.element.querySelector(selector)?.scrollIntoView({ block: "center" }),
    );
  }

  /** @returns {object} What the template shows. */
  context() {
    return {};
  }

  /** Moves it if need be. Foundry gives a window its size only after the render hooks. @param {{opening: boolean}} _how */
  place(_how) {} // eslint-disable-line no-unused-vars

  /** Adds listeners, once for each time that the window opens. @param {HTMLElement} _root */
  listen(_root) {} // eslint-disable-line no-unused-vars

  /** @override */
  async _renderHTML() {
    return renderTemplate(this.template, this.context());
  }

  /** @override @param {string} html @param {HTMLElement} content */
  _replaceHTML(html, content) {
    morph(content, html);
    refreshPrompts(content);
  }

  /** Its initial takes its place. @param {EventTarget | null} image */
  #dropPortrait(image) {
    brokenPortraits.add(/** @type {Element} */ (image).getAttribute("src"));
    this.redraw();
  }

  /** @override */
  async _onFirstRender() {
    LiveWindow.#single.set(this.constructor, this);
    keepDrafts(this.element);
    keepFolds(this.element);
    watchPresses(this.element);
    this.element.addEventListener("click", (event) => {
      const button = /** @type {HTMLElement} */ (event.target).closest("button");
      const data = /** @type {Record<string, string>} */ ({ ...button?.dataset });
      if (data.do && event.detail < 2) this.clicks[data.do](data);
    });
    this.element.addEventListener("error", ({ target }) => this.#dropPortrait(target), { capture: true });
    this.listen(this.element);
    releaseOnEscape(this.element);
  }
}
