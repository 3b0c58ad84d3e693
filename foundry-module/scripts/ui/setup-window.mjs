import { clearDefences, hasDefences } from "../foundry/defence.mjs";
import { addMacro, hasMacro } from "../foundry/ways-in.mjs";
import { isDnd5e } from "../foundry/world.mjs";
import { keepHistory, startNewHistory, worldId } from "../link/identity.mjs";
import { link, probe } from "../link/link.mjs";
import { setSetting, setting } from "../settings.mjs";
import { notify, say, word } from "../words.mjs";
import { confirm } from "./dialogs.mjs";
import { LiveWindow } from "./live-window.mjs";
import { drafts } from "./morph.mjs";

/** @import { Phrase } from "../../../schemas/outgoing" */

/** Three steps: find the service, enter the code, add the macro. It is also where a broken link is explained. */
export class SetupWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "fof-setup",
    window: { title: "FOF.window.setup", icon: "fa-solid fa-link" },
    position: { width: 520, top: 60 },
  };

  /** @override */
  template = "setup";

  /** Null if the service answers, and undefined while we look. @type {Phrase | null | undefined} */
  #unreachable;
  #searches = 0;
  #pairing = false;

  /** @param {object} [options] */
  constructor(options) {
    super(options);
    link.changed.on(() => this.redraw());
  }

  /** @param {string} name */
  #typed = (name) => /** @type {HTMLInputElement | null} */ (this.element.querySelector(`[name=${name}]`))?.value.trim();

  async #saveAddress() {
    const address = this.#typed("address");
    if (address !== undefined && address !== setting("address")) await setSetting("address", address);
    drafts.delete("setup address");
  }

  async #find() {
    const search = ++this.#searches;
    this.#unreachable = undefined;
    await this.#saveAddress();
    this.redraw();
    link.retry();
    const unreachable = await probe();
    if (search === this.#searches) this.#unreachable = unreachable;
    this.redraw();
  }

  async #pair() {
    const code = this.#typed("code");
    if (!code || this.#pairing) return;
    this.#pairing = true;
    try {
      await this.#saveAddress();
      if (!worldId()) await startNewHistory();
      link.start(code);
      await link.settled();
      if (link.linked) drafts.delete("setup code");
      if (link.state === "refused") this.#unreachable = null;
    } finally {
      this.#pairing = false;
      this.redraw();
    }
  }

  /** @override @type {LiveWindow["clicks"]} */
  clicks = {
    find: () => this.#find(),
    pair: () => this.#pair(),
    macro: async () => {
      if (!(await addMacro())) notify("warn", say("setup.hotbar_full"));
      this.redraw();
    },
    keepHistory,
    newHistory: async () => {
      if (link.state !== "copy" && !(await confirm(say("setup.confirm_new")))) return;
      await startNewHistory();
      await this.#pair();
    },
    clear: () => clearDefences().then(() => this.redraw()),
    done: () => this.close(),
  };

  /** @override */
  context() {
    const { state, linked, problem } = link;
    const unreachable = state === "down" ? problem?.message : this.#unreachable && word(this.#unreachable);
    return {
      otherSystem: !isDnd5e(),
      copy: state === "copy",
      linked,
      address: setting("address"),
      found: linked || (!unreachable && this.#unreachable === null),
      unreachable: !linked && unreachable,
      paired: linked || (state === "down" && !drafts.has("setup code") && Boolean(worldId())),
      refusal: state === "refused" && problem?.message,
      taken: problem?.code === "world_taken",
      macro: hasMacro(),
      leftovers: !linked && isDnd5e() && hasDefences(),
    };
  }

  /** @override @param {HTMLElement} root */
  listen(root) {
    root.addEventListener("keydown", (event) => {
      const field = /** @type {HTMLElement} */ (event.target).getAttribute("name");
      if (event.key === "Enter" && field) this.clicks[field === "code" ? "pair" : "find"]({});
    });
    if (isDnd5e()) this.#find();
  }
}
