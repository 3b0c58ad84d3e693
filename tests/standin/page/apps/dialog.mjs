// foundry-vtt-types client/applications/api/dialog
import { i18n } from "../core/i18n.mjs";
import { escapeHTML } from "../core/utils.mjs";
import { ApplicationV2 } from "./application.mjs";
import { FormDataExtended } from "./form-data.mjs";
import { cleanHTML, parseHTML } from "./text.mjs";

function buttonHTML({
  action,
  label,
  icon,
  type = "submit",
  disabled,
  class: classes = "",
  default: isDefault,
}) {
  return `<button type="${type}" data-action="${escapeHTML(action)}" class="${classes}" ${isDefault ? "autofocus" : ""}
    ${disabled ? "disabled" : ""}>${icon ? `<i class="${icon}" inert></i>` : ""}<span>${escapeHTML(i18n.localize(label))}</span></button>`;
}

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "dialog-{id}",
    classes: ["dialog"],
    tag: "dialog",
    form: { closeOnSubmit: true },
  };

  static wait({ rejectClose = false, render, close, submit, ...options } = {}) {
    return new Promise((resolve, reject) => {
      const onSubmit = async (result, dialog) => {
        await submit?.(result, dialog);
        resolve(result);
      };
      const onClose = (event, dialog) => {
        const result = close?.(event, dialog);
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(result ?? null);
      };
      new this({ ...options, submit: onSubmit, onRender: render, onClose })
        .render({ force: true })
        .catch(reject);
    });
  }

  static confirm({ yes, no, buttons = [], ...options } = {}) {
    const answers = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...yes },
      {
        action: "no",
        label: "No",
        icon: "fa-solid fa-xmark",
        default: !yes?.default,
        callback: () => false,
        ...no,
      },
    ];
    return this.wait({ position: { width: 400 }, ...options, buttons: [...answers, ...buttons] });
  }

  static prompt({ ok, buttons = [], ...options } = {}) {
    const confirm = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...ok };
    return this.wait({ position: { width: 400 }, ...options, buttons: [confirm, ...buttons] });
  }

  static input({ ok, ...options } = {}) {
    return this.prompt({
      ...options,
      ok: { callback: (_event, button) => new FormDataExtended(button.form).object, ...ok },
    });
  }

  constructor(options = {}) {
    if (!options.buttons?.length) throw new Error("You must define at least one entry in options.buttons");
    super(options);
  }

  async _renderHTML() {
    const { content = "", buttons } = this.options;
    const form = parseHTML(`<form class="dialog-form standard-form" autocomplete="off">
      <div class="dialog-content standard-form">${typeof content === "string" ? cleanHTML(content) : content.innerHTML}</div>
      <footer class="form-footer">${buttons.map(buttonHTML).join("")}</footer></form>`);
    form.addEventListener("submit", (event) => this._onSubmit(event.submitter, event));
    return form;
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  _insertElement(element) {
    super._insertElement(element);
    element[this.options.modal ? "showModal" : "show"]();
    element.addEventListener("keydown", (event) => event.key === "Escape" && this.close());
  }

  _onClickAction(event, target) {
    if (target.closest(".form-footer")) this._onSubmit(target, event);
  }

  async _onSubmit(target, event) {
    event.preventDefault();
    const button = this.options.buttons.find(({ action }) => action === target?.dataset.action);
    const result = (await button?.callback?.(event, target, this)) ?? button?.action;
    await this.options.submit?.(result, this);
    return this.options.form.closeOnSubmit ? this.close() : this;
  }

  async _onRender() {
    this.options.onRender?.(new Event("render"), this);
  }
  _onClose() {
    this.options.onClose?.(new Event("close"), this);
  }
}
