import { firstActor, openSheet, sceneExists, viewScene } from "../foundry/links.mjs";
import { attempt } from "../foundry/notices.mjs";
import { Signal } from "../foundry/signal.mjs";
import { day, moment } from "../language/formats.mjs";
import { say } from "../language/words.mjs";
import { link } from "../link/link.mjs";
import { LiveWindow } from "./live-window.mjs";
import { downloadLog, writeRecap } from "./log-texts.mjs";
import { deleteRetreatsBefore, exportRetreats, importRetreats } from "./log-upkeep.mjs";
import { findPrompt, panelContext } from "./panels.mjs";
import { listenToPrompts, promptContext } from "./prompts.mjs";

/** @import { LogEntry, LogMessage } from "../../../schemas/outgoing" */

// A game night that runs past midnight belongs to the day on which it began.
const SMALL_HOURS_MS = 6 * 60 * 60 * 1000;

/** As a date field holds it. @param {number} time */
function gameNightOf(time) {
  const began = new Date(time - SMALL_HOURS_MS);
  return new Date(+began - began.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {LogEntry} entry */
const openEndsOf = (entry) =>
  entry.ends
    .filter(({ settled }) => !settled)
    .map((end) => ({
      ...end,
      label: say(`end.kind.${end.kind}`),
      actor: firstActor(end.actors),
      scene: entry.scene,
      sceneId: sceneExists(entry.scene_id) && entry.scene_id,
      time: entry.time,
      when: day(entry.time),
      lines: end.kind === "loss" ? entry.loss.slice(1) : [],
      foes: ["captive", "left", "loss"].includes(end.kind) ? entry.foes : [],
      prompts: end.prompts.map((prompt) => ({
        ...promptContext(prompt, end.kind === "loss" && prompt.place === "folded"),
        // The row has named it already.
        untitled: end.kind !== "loss",
      })),
    }));

/** @param {LogEntry} entry */
const entryContext = (entry) => ({
  // Old questions would fill the list, so only a loss's is open.
  ...panelContext(entry, { scope: "log", due: entry.loss.length > 0 }),
  when: moment(entry.time),
});

/** The world's past retreats. Python is asked for one page at a time. */
export class LogWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "fof-log",
    window: { title: "FOF.window.log", icon: "fa-solid fa-book", resizable: true },
    position: { width: 560, height: 600 },
  };

  #query = { unsettled: false, search: "", page: 0 };
  /** @type {LogMessage | null} */
  #log = null;
  #latest = 0;

  static imported = new Signal();

  static async showLooseEnds() {
    await this.show();
    const shown = foundry.applications.instances.get("fof-log");
    if (shown instanceof LogWindow) await shown.#load({ unsettled: true, page: 0 });
  }

  /** @param {object} [options] */
  constructor(options) {
    super(options);
    const reload = () => this.rendered && this.#load();
    link.changed.on(reload);
    link.received.on(({ type }) => type === "panel" && reload());
  }

  /** @param {{unsettled?: boolean, search?: string, page?: number}} [change] */
  async #load(change) {
    Object.assign(this.#query, change);
    if (link.linked) {
      await attempt(
        link.request((id) => ({ type: "ask_log", id, ...this.#query })).then((log) => (this.#log = log)),
      );
    }
    this.#latest = Math.max(this.#latest, Date.parse(this.#log?.entries[0]?.time ?? "") || 0);
    this.redraw();
  }

  /** @override @type {LiveWindow["clicks"]} */
  clicks = {
    filter: ({ unsettled }) => this.#load({ unsettled: unsettled === "true", page: 0 }),
    page: ({ by }) => this.#load({ page: Math.max(0, this.#query.page + Number(by)) }),
    export: () => this.#change(exportRetreats),
    import: () => this.#field("file").click(),
    download: () => this.#attempt(() => downloadLog(this.#query)),
    recap: () => this.#attempt(() => writeRecap(this.#field("since").value)),
    actor: ({ uuid }) => openSheet(uuid),
    scene: ({ id }) => viewScene(id),
    delete: () => this.#change(() => deleteRetreatsBefore(this.#field("before").value)),
  };

  /** @param {string} name */
  #field = (name) => /** @type {HTMLInputElement} */ (this.element.querySelector(`[data-field=${name}]`));

  /** @param {() => Promise<unknown>} task */
  #attempt = (task) => this.work(() => attempt(task()));

  /** @param {() => Promise<unknown>} upkeep */
  async #change(upkeep) {
    await this.#attempt(upkeep);
    await this.#load({ page: 0 });
  }

  /** @override */
  context() {
    const entries = this.#log?.entries ?? [];
    return {
      ...this.#query,
      problem: link.problem?.message,
      idle: link.linked && !this.busy,
      loaded: Boolean(this.#log),
      more: this.#log?.more,
      stale: !link.linked,
      since: gameNightOf(this.#latest || Date.now()),
      ...(this.#query.unsettled
        ? { ends: entries.flatMap(openEndsOf) }
        : { entries: entries.map(entryContext) }),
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
      const file = field.files?.[0];
      if (!file) return;
      await this.#change(() => importRetreats(file));
      LogWindow.imported.emit();
      field.value = ""; // Otherwise the same file could not be picked again.
    });
    this.#load();
  }
}
