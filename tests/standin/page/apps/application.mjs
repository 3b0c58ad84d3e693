// foundry-vtt-types client/applications/api/application; foundryvtt/foundryvtt issues 11407 and 11918
import { Hooks } from "../core/hooks.mjs";
import { i18n } from "../core/i18n.mjs";
import { switches, v14 } from "../core/state.mjs";
import { sternClass } from "../core/stern.mjs";
import { deepClone } from "../core/utils.mjs";
import { FormDataExtended } from "./form-data.mjs";
import { parseHTML } from "./text.mjs";

export const instances = new Map();
const STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };
let count = 0;
let topmost = 100;

function mergeOptions(target, options) {
  for (const [key, value] of Object.entries(options)) {
    if (Array.isArray(value) && Array.isArray(target[key])) target[key].push(...value);
    else if (value?.constructor === Object && target[key]?.constructor === Object)
      mergeOptions(target[key], value);
    else target[key] = deepClone(value);
  }
  return target;
}

export class ApplicationV2 {
  static RENDER_STATES = STATES;
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: {
      frame: true,
      positioned: true,
      title: "",
      icon: "",
      controls: [],
      minimizable: true,
      resizable: false,
      contentTag: "section",
      contentClasses: [],
    },
    actions: {},
    form: { submitOnChange: false, closeOnSubmit: false },
    position: { width: "auto", height: "auto" },
  };

  static *inheritanceChain() {
    for (let cls = this; cls !== ApplicationV2; cls = Object.getPrototypeOf(cls)) yield cls;
    yield ApplicationV2;
  }

  #id;
  #element = null;
  #state = STATES.NONE;
  #queue = Promise.resolve();

  constructor(options = {}) {
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.#id = this.options.id.replace("{id}", this.options.uniqueId);
    this.position = { ...this.options.position };
  }

  _initializeApplicationOptions(options) {
    const chain = [...this.constructor.inheritanceChain()]
      .reverse()
      .filter((cls) => Object.hasOwn(cls, "DEFAULT_OPTIONS"));
    return [...chain.map((cls) => cls.DEFAULT_OPTIONS), options].reduce(mergeOptions, {
      uniqueId: String(++count),
    });
  }

  get id() {
    return this.#id;
  }
  get state() {
    return this.#state;
  }
  get element() {
    return this.#element;
  }
  get rendered() {
    return this.#state === STATES.RENDERED;
  }
  get hasFrame() {
    return this.options.window.frame;
  }
  get classList() {
    return this.#element.classList;
  }
  get minimized() {
    return Boolean(this.#element?.classList.contains("minimized"));
  }
  get title() {
    return i18n.localize(this.options.window.title);
  }
  get form() {
    return this.options.tag === "form" ? this.#element : null;
  }

  get window() {
    const find = (name) => this.#element?.querySelector(`.window-${name}`);
    return { header: find("header"), title: find("title"), content: find("content") };
  }

  #enqueue(task) {
    if (!switches.renders_queue) return task();
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  #callHooks(event, ...args) {
    for (const { name } of this.constructor.inheritanceChain())
      Hooks.callAll(`${event}${name}`, this, ...args);
  }

  render(options = {}, legacy = {}) {
    return this.#enqueue(() =>
      this.#render(typeof options === "boolean" ? { ...legacy, force: options } : { ...options }),
    );
  }

  async #render(options) {
    if (this._canRender(options) === false) return this;
    const first = (options.isFirstRender = this.#state <= STATES.NONE);
    if (first && !options.force) return this;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    if (first) await this._preFirstRender(context, options);
    await this._preRender(context, options);
    this.#state = STATES.RENDERING;
    try {
      if (first) {
        this.#element = await this._renderFrame(options);
        this._attachFrameListeners();
      }
      const result = await this._renderHTML(context, options);
      this._replaceHTML(result, this.hasFrame ? this.window.content : this.#element, options);
    } catch (error) {
      this.#element?.remove();
      this.#state = STATES.ERROR;
      throw error;
    }
    if (first) this._insertElement(this.#element);
    this._updateFrame(options);
    instances.set(this.id, this);
    this.#state = STATES.RENDERED;
    if (first) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#callHooks("render", this.#element, context, options);
    // Until now a new window has neither its place nor its width (foundryvtt issue 7461).
    if (options.position) this.setPosition(options.position);
    if (options.force) await this.maximize().then(() => this.bringToFront());
    await this._postRender(context, options);
    return this;
  }

  close(options = {}) {
    return this.#enqueue(async () => {
      if (!this.#element) return this;
      await this._preClose(options);
      this.#element.remove();
      this.#element = null;
      this.#state = STATES.CLOSED;
      instances.delete(this.id);
      this._onClose(options);
      this.#callHooks("close");
      return this;
    });
  }

  _canRender() {}
  async _prepareContext() {
    return {};
  }
  async _preFirstRender() {}
  async _preRender() {}
  async _onFirstRender() {}
  async _onRender() {}
  async _postRender() {}
  async _preClose() {}
  _onClose() {}
  _onClickAction() {}
  async _renderHTML() {
    throw new Error(`${this.constructor.name} must implement _renderHTML`);
  }
  _replaceHTML() {
    throw new Error(`${this.constructor.name} must implement _replaceHTML`);
  }

  /** The title is read once; later renders change it only through `options.window.title`. */
  _configureRenderOptions(options) {
    if (!options.isFirstRender) return;
    options.window = { title: this.title, icon: this.options.window.icon, ...options.window };
    options.position = { ...this.position, ...options.position };
  }

  async _renderFrame() {
    const { tag, classes, window } = this.options;
    const frame = Object.assign(document.createElement(tag), { id: this.id, className: classes.join(" ") });
    if (!this.hasFrame) return frame;
    frame.classList.add("application");
    const header =
      parseHTML(`<header class="window-header"><i class="window-icon" inert></i><h1 class="window-title"></h1>
      <button type="button" class="header-control icon fa-solid fa-xmark" data-action="close" aria-label="Close Window"></button>
    </header>`);
    const className = ["window-content", ...window.contentClasses].join(" ");
    frame.append(header, Object.assign(document.createElement(window.contentTag), { className }));
    return frame;
  }

  _updateFrame({ window }) {
    if (!this.hasFrame || !window) return;
    if ("title" in window) this.window.title.textContent = window.title;
    if ("icon" in window)
      this.#element.querySelector(".window-icon").className = `window-icon ${window.icon}`;
  }

  _insertElement(element) {
    const existing = document.getElementById(element.id);
    if (existing) existing.replaceWith(element);
    else document.body.append(element);
  }

  _attachFrameListeners() {
    const element = this.#element;
    element.addEventListener("click", (event) => this.#onClick(event));
    element.addEventListener("pointerdown", (event) => this.#onPointerDown(event));
    this.window.header?.addEventListener("dblclick", () =>
      this.minimized ? this.maximize() : this.minimize(),
    );
    if (this.options.tag !== "form") return;
    element.addEventListener("submit", (event) => this._onSubmitForm(this.options.form, event));
    element.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
  }

  #onClick(event) {
    const target = event.target.closest("[data-action]");
    if (!target) return;
    const { action } = target.dataset;
    if (action === "close") return this.close();
    const handler = this.options.actions[action] ?? this._onClickAction;
    (handler.handler ?? handler).call(this, event, target);
  }

  #onPointerDown(down) {
    this.bringToFront();
    if (!down.target.closest(".window-header") || down.target.closest("button")) return;
    const { left, top } = this.position;
    const drag = ({ x, y }) => this.setPosition({ left: left + x - down.x, top: top + y - down.y });
    window.addEventListener("pointermove", drag);
    window.addEventListener("pointerup", () => window.removeEventListener("pointermove", drag), {
      once: true,
    });
  }

  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    const form = event.currentTarget;
    await handler?.call(this, event, form, new FormDataExtended(form));
    if (closeOnSubmit) await this.close();
  }

  async submit(options = {}) {
    const { form } = this;
    await this.options.form.handler.call(
      this,
      new SubmitEvent("submit"),
      form,
      new FormDataExtended(form),
      options,
    );
  }

  _onChangeForm(config, event) {
    if (config.submitOnChange) this._onSubmitForm(config, event);
  }

  setPosition(changes = {}) {
    const position = Object.assign(this.position, changes);
    if (!this.#element || !this.options.window.positioned || !this.hasFrame) return position;
    const { style } = this.#element;
    for (const side of ["width", "height"])
      style[side] = position[side] === "auto" ? "" : `${position[side]}px`;
    const fit = (wanted, room) => Math.max(0, Math.min(wanted ?? room / 2, room));
    position.left = fit(position.left, innerWidth - this.#element.offsetWidth);
    position.top = fit(position.top, innerHeight - this.#element.offsetHeight);
    Object.assign(style, {
      left: `${position.left}px`,
      top: `${position.top}px`,
      maxHeight: `calc(100vh - ${position.top}px)`,
    });
    return position;
  }

  bringToFront() {
    if (this.#element) this.#element.style.zIndex = ++topmost;
  }
  async minimize() {
    this.#element?.classList.add("minimized");
  }
  async maximize() {
    this.#element?.classList.remove("minimized");
  }
}
sternClass(ApplicationV2);

// Read-only from v14 (mclemente/fvtt-dice-tray pull 77).
if (v14) Object.defineProperty(ApplicationV2.prototype, "parent", { get: () => null });
