import { downloadJson } from "../foundry/files.mjs";
import { attempt, notify } from "../foundry/notices.mjs";
import { onSetting, setSetting, setting } from "../foundry/settings.mjs";
import { withPoint } from "../language/formats.mjs";
import { say } from "../language/words.mjs";
import { link } from "../link/link.mjs";
import { tryFile, tryRules } from "../table/house-rules.mjs";
import { LiveWindow } from "./live-window.mjs";
import { fieldName, sectionsContext } from "./rules/context.mjs";
import { SECTIONS } from "./rules/layout.mjs";
import { merge } from "./rules/merge.mjs";

/** @import { Accepted, RulesTried } from "../../../schemas/outgoing" */
/** @import { Form } from "./rules/context.mjs" */

const { deepClone, getProperty, setProperty } = foundry.utils;

/** What the GM has changed and not saved. It outlives a closed window. @type {Form | null} */
let unsaved = null;
/** The rules in force, on which `unsaved` is based. @type {Form | null} */
let saved = null;

async function readSaved() {
  const now = (await tryRules()).accepted?.form ?? null;
  if (unsaved && saved && now) unsaved = merge(saved, unsaved, now);
  saved = now;
}

/** @param {unknown} value @param {string} [name] @returns {any} */
function withPoints(value, name) {
  if (typeof value === "string") return name === "name" ? value : withPoint(value);
  if (typeof value !== "object" || !value) return value;
  if (Array.isArray(value)) return value.map((each) => withPoints(each));
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withPoints(each, key)]));
}

/** Edits the house rules beside three sample fights. Nothing counts until it is saved. */
export class RulesWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "fof-rules",
    window: { title: "FOF.window.rules", icon: "fa-solid fa-scale-balanced", resizable: true },
    position: { width: 880, height: 700 },
  };

  /** @type {RulesTried | null} */
  #tried = null;
  /** @type {{text: string, path?: string} | null} */
  #problem = null;
  /** Counts edits and requests, so that a late answer does not replace something newer. */
  #turn = 0;

  /** @param {object} [options] */
  constructor(options) {
    super(options);
    const reload = () => this.rendered && this.#load();
    link.changed.on(reload);
    onSetting("rules", reload);
  }

  async #load() {
    this.redraw();
    if (!link.linked) return;
    await attempt(readSaved());
    await this.#try();
  }

  /** Returns the unsaved form, which starts as a copy of the saved rules. */
  #edit() {
    this.#turn++;
    return (unsaved ??= deepClone(saved ?? {}));
  }

  /**
   * @param {boolean} [strict] Whether a field that is still blank is worth a message.
   * @returns {Promise<Accepted | null>}
   */
  async #try(strict = false) {
    const turn = ++this.#turn;
    /** @type {RulesTried | undefined} */
    let tried;
    if (link.linked)
      await attempt(tryRules(unsaved ? { form: withPoints(unsaved) } : {}).then((reply) => (tried = reply)));
    if (tried && turn === this.#turn) this.#take(tried, strict);
    this.redraw();
    return tried?.accepted ?? null;
  }

  /** @param {RulesTried} tried @param {boolean} strict */
  #take(tried, strict) {
    this.#tried = tried;
    this.#problem = null;
    if (tried.accepted?.in_force) unsaved = null;
    const { field: path, problem } = tried.wrong ?? {};
    if (!path || !problem || (!strict && getProperty(unsaved ?? {}, path) === "")) return;
    this.#problem = { path, text: say(problem.key, { ...problem.args, field: fieldName(path) }) };
  }

  /** @param {(accepted: Accepted) => unknown} use Called only if the rules can be played. */
  async #whenAccepted(use) {
    const accepted = await this.#try(true);
    await (accepted ? use(accepted) : this.#focus("[aria-invalid=true]"));
  }

  /** Starts again if another GM saves while these rules are being checked. @returns {Promise<void>} */
  async #save() {
    const stored = () => JSON.stringify(setting("rules"));
    const before = stored();
    await readSaved();
    await this.#whenAccepted(async ({ changes }) => {
      if (stored() !== before) return this.#save();
      await setSetting("rules", changes);
      notify("info", say("rules.saved"));
      await this.#load();
    });
  }

  /** @param {string} selector */
  async #focus(selector) {
    await this.reveal(selector);
    /** @type {HTMLElement | null} */ (this.rendered ? this.element.querySelector(selector) : null)?.focus();
  }

  /** @param {Form | null} form */
  #replace(form) {
    unsaved = deepClone(form);
    return this.#try();
  }

  /** A file that is wrong leaves the page as it was. @param {File} file */
  async #import(file) {
    const { accepted, wrong } = await tryFile(file);
    if (accepted) return this.#replace(accepted.form);
    if (wrong)
      this.#problem = { text: say("rules.not_imported", { file: file.name, problem: wrong.problem }) };
    return this.redraw();
  }

  /** @override @type {LiveWindow["clicks"]} */
  clicks = {
    add: ({ list }) => {
      const rows = this.#edit()[list];
      rows.push({ ...SECTIONS.find((each) => each.list?.name === list)?.list?.blank });
      this.redraw();
      return this.#focus(`[data-path^="${list}.${rows.length - 1}."]`);
    },
    remove: ({ list, index }) => {
      this.#edit()[list].splice(Number(index), 1);
      this.redraw();
      this.#focus(`[data-do=add][data-list=${list}]`);
      return this.#try();
    },
    save: () => this.#save(),
    discard: () => this.#replace(null),
    reset: () => this.#replace(this.#tried?.published ?? null),
    export: () => this.#whenAccepted(({ file }) => downloadJson("house-rules.json", file)),
    import: () => /** @type {HTMLElement} */ (this.element.querySelector("[type=file]")).click(),
  };

  /** @override */
  context() {
    const form = unsaved ?? saved;
    return {
      away: !link.linked && (link.problem?.message ?? say(`link.state.${link.state}`)),
      sections: form && this.#tried && sectionsContext(form, this.#tried.published),
      samples: this.#tried?.samples,
      ignored: this.#tried?.ignored?.problem,
      problem: this.#problem,
      unsaved: Boolean(unsaved),
    };
  }

  /** @override @param {HTMLElement} root */
  listen(root) {
    root.addEventListener("input", ({ target }) => {
      const { dataset, value } = /** @type {HTMLInputElement} */ (target);
      if (dataset.path) setProperty(this.#edit(), dataset.path, value);
    });
    root.addEventListener("change", async ({ target }) => {
      const input = /** @type {HTMLInputElement} */ (target);
      if (input.type !== "file") return this.#try();
      if (input.files?.length) await attempt(this.#import(input.files[0]));
      input.value = ""; // Otherwise the same file could not be picked again once it is mended.
    });
    this.#load();
  }
}
