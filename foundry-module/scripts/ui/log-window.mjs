import { attempt } from "../foundry/notices.mjs";
import { locale } from "../language/formats.mjs";
import { link } from "../link/link.mjs";
import { LiveWindow } from "./live-window.mjs";
import { deleteRetreatsBefore, exportRetreats, importRetreats } from "./log-upkeep.mjs";
import { findPrompt, panelContext } from "./panels.mjs";
import { listenToPrompts } from "./prompts.mjs";

/** @import { LogMessage } from "../../../schemas/outgoing" */

/** The world's past retreats. Python is asked for one page at a time. */
export class LogWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "fof-log",
    window: { title: "FOF.window.log", icon: "fa-solid fa-book", resizable: true },
    position: { width: 560, height: 600 },
  };

  /** @override */
  template = "log";

  #query = { unsettled: false, search: "", page: 0 };
  /** @type {LogMessage | null} */
  #log = null;
  #busy = false;

  /** @param {object} [options] */
  constructor(options) {
    super(options);
    link.changed.on(() => void (this.rendered && this.#load()));
    link.received.on(({ type }) => void (type === "panel" && this.rendered && this.#load()));
  }

  /** @param {{unsettled?: boolean, search?: string, page?: number}} [change] */
  async #load(change) {
    Object.assign(this.#query, change);
    if (link.linked) {
      await attempt(
        link.request((id) => ({ type: "ask_log", id, ...this.#query })).then((log) => (this.#log = log)),
      );
    }
    this.redraw();
  }

  /** @override @type {LiveWindow["clicks"]} */
  clicks = {
    filter: ({ unsettled }) => this.#load({ unsettled: unsettled === "true", page: 0 }),
    page: ({ by }) => this.#load({ page: Math.max(0, this.#query.page + Number(by)) }),
    export: () => this.#change(exportRetreats()),
    import: () => this.#field("file").click(),
    delete: () => this.#change(deleteRetreatsBefore(this.#field("date").value)),
  };

  /** @param {string} type */
  #field = (type) => /** @type {HTMLInputElement} */ (this.element.querySelector(`input[type=${type}]`));

  /** @param {Promise<unknown>} upkeep */
  async #change(upkeep) {
    this.#busy = true;
    this.redraw();
    await attempt(upkeep).finally(() => (this.#busy = false));
    await this.#load({ page: 0 });
  }

  /** @override */
  context() {
    const when = new Intl.DateTimeFormat(locale(), { dateStyle: "medium", timeStyle: "short" });
    return {
      ...this.#query,
      problem: link.problem?.message,
      idle: link.linked && !this.#busy,
      loaded: Boolean(this.#log),
      more: this.#log?.more,
      entries: this.#log?.entries.map((panel) => ({
        // Old questions would fill the list. A loss is what the log is for.
        ...panelContext(panel, { scope: "log", due: panel.loss.length > 0 }),
        when: when.format(new Date(panel.time)),
      })),
    };
  }

  /** @override @param {HTMLElement} root */
  listen(root) {
    listenToPrompts(root, (id) => findPrompt(this.#log?.entries ?? [], id));
    root.addEventListener("input", ({ target }) => {
      const field = /** @type {HTMLInputElement} */ (target);
      if (field.matches(".fof-find input")) this.#load({ search: field.value, page: 0 });
    });
    root.addEventListener("change", async ({ target }) => {
      const field = /** @type {HTMLInputElement} */ (target);
      if (!field.files?.length) return;
      await this.#change(importRetreats(field.files[0]));
      field.value = ""; // Otherwise the same file could not be picked again.
    });
    this.#load();
  }
}
