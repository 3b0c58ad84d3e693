import { clearDefences, hasDefences } from "../foundry/effects.mjs";
import { notify } from "../foundry/notices.mjs";
import { onSetting, setSetting, setting } from "../foundry/settings.mjs";
import { onUsersChanged, otherUsers } from "../foundry/socket.mjs";
import { addMacro, hasMacro } from "../foundry/ways-in.mjs";
import { isDnd5e } from "../foundry/world.mjs";
import { typedCode } from "../history/codes.mjs";
import { keyring } from "../history/keyring.mjs";
import { say, word } from "../language/words.mjs";
import { election } from "../link/built-in/election.mjs";
import { isBrowserLimit } from "../link/diagnosis.mjs";
import { serviceArrived } from "../link/hosted.mjs";
import { keepHistory, startNewHistory, worldId } from "../link/identity.mjs";
import { link, probe } from "../link/link.mjs";
import { placeChanged, runsBuiltIn } from "../link/place.mjs";
import { confirm } from "./dialogs.mjs";
import { LiveWindow } from "./live-window.mjs";
import { drafts } from "./morph.mjs";
import { placeClicks, placeContext } from "./setup-place.mjs";

/** @import { Phrase } from "../../../schemas/outgoing" */

/** A command that ends a sentence gets a line of its own, to be copied. @param {string | false | undefined} words */
function withCommand(words) {
  const [text, command] = words ? words.split(/(?<=[:：]) (?=python scripts\/)/) : [];
  return text && { text, command };
}

/** Where Python runs, the steps to a service, and the macro. It is also where a broken link is explained. */
export class SetupWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "fof-setup",
    window: { title: "FOF.window.setup", icon: "fa-solid fa-link" },
    position: { width: 520, top: 60 },
  };

  /**
   * Why the service cannot be reached. It is null if the service answers, and undefined until we know.
   * @type {Phrase | null | undefined}
   */
  #unreachable;
  #searches = 0;
  #codeMissing = false;
  #hostedShown = false;
  #wrongRecoveryCode = false;

  /** @param {object} [options] */
  constructor(options) {
    super(options);
    link.changed.on(() => this.redraw());
    election.changed.on(() => this.redraw());
    onUsersChanged(() => this.redraw());
    const findAgain = () => this.rendered && this.#find();
    placeChanged.on(findAgain);
    serviceArrived.on(findAgain);
    onSetting("serviceUser", findAgain);
  }

  /** Why the service cannot be reached, by the latest news. @returns {Phrase | null | undefined} */
  get #cause() {
    if (link.accepted || link.state === "refused") return null;
    return link.state === "down" ? link.problem?.reason : this.#unreachable;
  }

  /** @param {string} name */
  #typed = (name) =>
    /** @type {HTMLInputElement | null} */ (this.element?.querySelector(`[name=${name}]`))?.value.trim();

  async #saveAddress() {
    const address = this.#typed("address");
    if (address !== undefined && address !== setting("address")) await setSetting("address", address);
    drafts.delete("setup address");
  }

  async #find() {
    const search = ++this.#searches;
    if (runsBuiltIn()) return this.redraw();
    this.#unreachable = undefined;
    await this.#saveAddress();
    this.redraw();
    link.retry();
    const unreachable = await probe();
    if (search === this.#searches) this.#unreachable = unreachable;
    this.redraw();
  }

  /** @param {string} user Empty for the direct link. */
  async #choose(user) {
    try {
      await setSetting("serviceUser", user);
    } finally {
      drafts.delete("setup user");
      this.redraw();
    }
  }

  async #pair() {
    const code = this.#typed("code");
    this.#codeMissing = code === "";
    this.redraw();
    if (!code) return;
    await this.work(async () => {
      await this.#saveAddress();
      if (!worldId()) await startNewHistory();
      link.start(code);
      await link.settled();
      if (link.accepted) drafts.delete("setup code");
      if (link.state !== "down") this.#unreachable = null;
    });
  }

  async #recover() {
    this.#wrongRecoveryCode = !(await keyring.recover(typedCode(this.#typed("recovery") ?? "")));
    if (!this.#wrongRecoveryCode) drafts.delete("setup recovery");
    this.redraw();
  }

  /** @override @type {LiveWindow["clicks"]} */
  clicks = {
    ...placeClicks,
    find: () => this.#find(),
    pair: () => this.#pair(),
    recover: () => this.#recover(),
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
    const refusal =
      this.#codeMissing && !link.paired ? say("setup.no_code") : state === "refused" && problem?.message;
    const serviceUser = setting("serviceUser");
    const users = otherUsers().map((user) => ({ ...user, chosen: user.id === serviceUser }));
    return {
      otherSystem: !isDnd5e(),
      place: placeContext(),
      copy: state === "copy",
      linked,
      address: setting("address"),
      hosted: Boolean(serviceUser),
      users,
      userGone: serviceUser && !users.some((user) => user.chosen),
      found: this.#cause === null,
      unreachable: this.#cause && withCommand(word(this.#cause)),
      paired: link.paired && !this.busy,
      pairing: this.busy,
      refusal: withCommand(refusal),
      whereCode: withCommand(say("setup.where_code")),
      taken: problem?.code === "world_taken",
      macro: hasMacro(),
      wrongRecoveryCode: this.#wrongRecoveryCode,
      leftovers: isDnd5e() && hasDefences(),
    };
  }

  /**
   * Unfolds the hosted choice once it matters. Only the GM folds it again.
   * @override @param {string} html @param {HTMLElement} content
   */
  _replaceHTML(html, content) {
    super._replaceHTML(html, content);
    const details = content.querySelector("details");
    const matters = Boolean(setting("serviceUser")) || isBrowserLimit(this.#cause?.key);
    if (details && matters && !this.#hostedShown) this.#hostedShown = details.open = true;
  }

  /** @override */
  _onClose() {
    this.#hostedShown = this.#codeMissing = this.#wrongRecoveryCode = false;
  }

  /** @override @param {HTMLElement} root */
  listen(root) {
    root.addEventListener("keydown", (event) => {
      const field = /** @type {HTMLElement} */ (event.target).getAttribute("name");
      if (event.key === "Enter" && field === "code") this.#pair();
      if (event.key === "Enter" && field === "recovery") this.#recover();
      if (event.key === "Enter" && field === "address") this.#find();
    });
    root.addEventListener("change", (event) => {
      const { name, value } = /** @type {HTMLSelectElement} */ (event.target);
      if (name === "serviceUser") this.#choose(value);
    });
    if (isDnd5e()) this.#find();
  }
}
