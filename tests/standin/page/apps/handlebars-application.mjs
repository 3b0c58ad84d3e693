// foundry-vtt-types client/applications/api/handlebars-application
import { switches } from "../core/state.mjs";
import { deepClone } from "../core/utils.mjs";
import { loadTemplates, renderTemplate } from "./handlebars.mjs";
import { parseHTML } from "./text.mjs";

const within = (element, selector) => (selector ? element.querySelector(selector) : element);

export function HandlebarsApplicationMixin(Base) {
  return class HandlebarsApplication extends Base {
    static PARTS = {};

    #parts = {};
    #descriptors = {};

    get parts() {
      return this.#parts;
    }

    _configureRenderParts() {
      return deepClone(this.constructor.PARTS);
    }

    _configureRenderOptions(options) {
      super._configureRenderOptions(options);
      this.#descriptors = this._configureRenderParts(options);
      options.parts ??= Object.keys(this.#descriptors);
    }

    async _preRender(context, options) {
      await super._preRender(context, options);
      const parts = options.parts.map((id) => this.#descriptors[id]);
      await loadTemplates(parts.flatMap(({ template, templates = [] }) => [template, ...templates]));
    }

    async _preparePartContext(partId, context) {
      context.partId = `${this.id}-${partId}`;
      return context;
    }

    async _renderHTML(context, options) {
      const rendered = {};
      for (const id of options.parts) {
        const part = this.#descriptors[id];
        const html = await renderTemplate(
          part.template,
          await this._preparePartContext(id, context, options),
        );
        const element = parseHTML(part.root ? `<div>${html}</div>` : html);
        if (!(element instanceof HTMLElement))
          throw new Error(`Template part "${id}" must render a single HTML element.`);
        element.dataset.applicationPart = id;
        if (part.id) element.id = `${this.id}-${part.id}`;
        element.classList.add(...(part.classes ?? []));
        rendered[id] = element;
      }
      return rendered;
    }

    _replaceHTML(result, content, options) {
      for (const [id, fresh] of Object.entries(result)) {
        const { root } = this.#descriptors[id];
        const prior = root ? content : content.querySelector(`[data-application-part="${id}"]`);
        const element = root ? content : fresh;
        const state = {};
        if (prior) this._preSyncPartState(id, fresh, prior, state);
        if (root) content.replaceChildren(...fresh.childNodes);
        else if (prior) prior.replaceWith(fresh);
        else content.append(fresh);
        if (prior) this._syncPartState(id, element, prior, state);
        this._attachPartListeners(id, element, options);
        this.#parts[id] = element;
      }
    }

    /** Focus comes back only to an element with an id or a name, and the caret does not. */
    _preSyncPartState(partId, _fresh, prior, state) {
      const focused = prior.querySelector(":focus");
      if (focused?.id) state.focus = `#${CSS.escape(focused.id)}`;
      else if (focused?.name) state.focus = `${focused.localName}[name="${CSS.escape(focused.name)}"]`;
      state.typed = focused?.value;
      state.scrollPositions = (this.#descriptors[partId].scrollable ?? []).map((selector) => [
        selector,
        within(prior, selector)?.scrollTop,
      ]);
    }

    _syncPartState(_partId, element, _prior, state) {
      const focused = state.focus && element.querySelector(state.focus);
      focused?.focus();
      if (focused && switches.unsaved_input_restored && state.typed !== undefined)
        focused.value = state.typed;
      for (const [selector, top] of state.scrollPositions) within(element, selector)?.scrollTo({ top });
    }

    _attachPartListeners(partId, element) {
      for (const [selector, config] of Object.entries(this.#descriptors[partId].forms ?? {})) {
        const form = element.matches(selector) ? element : element.querySelector(selector);
        form.addEventListener("submit", (event) => this._onSubmitForm(config, event));
        form.addEventListener("change", (event) => this._onChangeForm(config, event));
      }
    }
  };
}
