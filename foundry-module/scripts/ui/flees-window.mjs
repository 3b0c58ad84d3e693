// Where a GM says when an actor flees, as an adventure words it.
import { ALLY_LENGTH, fleesWhen, isLocked, setFleesWhen } from "../foundry/flees-when.mjs";
import { notify } from "../foundry/notices.mjs";
import { onSetting, setting } from "../foundry/settings.mjs";
import { addToNpcSheets } from "../foundry/sheet-header.mjs";
import { say } from "../language/words.mjs";
import { ensureKey, gatherKeys } from "../link/built-in/keys.mjs";
import { LiveWindow } from "./live-window.mjs";
import { offerRecoveryCode } from "./recovery-code.mjs";

/** @import { FleesWhen } from "../../../schemas/incoming" */

const ICON = "fa-solid fa-flag";

/** @param {FleesWhen | null} rule */
function modeOf(rule) {
  if (!rule) return "usual";
  if (rule.at_once) return "at_once";
  return rule.hp || rule.ally || rule.down ? "when" : "never";
}

/** @param {HTMLFormElement} form @returns {FleesWhen | null} */
function ruleIn(form) {
  const { mode, hp, ally, down } = Object.fromEntries(new FormData(form));
  if (mode === "when") return { hp: Number(hp), ally: String(ally).trim(), down: Number(down) };
  return mode === "usual" ? null : { at_once: mode === "at_once" };
}

/** It is drawn once, so the form itself holds what is typed. */
class FleesWindow extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "fof-flees",
    window: { title: "FOF.flees.title", icon: ICON },
    position: { width: 420 },
  };

  /** @type {FleesWindow | undefined} */
  static #latest;

  #actor;

  /** @param {Dnd5e.Actor} actor */
  constructor(actor) {
    super();
    this.#actor = actor;
  }

  /** @param {Dnd5e.Actor} actor */
  static async showFor(actor) {
    const earlier = FleesWindow.#latest;
    const window = (FleesWindow.#latest = new FleesWindow(actor));
    await earlier?.dismiss();
    if (isLocked(actor)) await gatherKeys().catch(() => {});
    if (window === FleesWindow.#latest) await window.show();
  }

  /** @override */
  context() {
    const actor = this.#actor;
    const locked = isLocked(actor);
    const rule = locked ? null : fleesWhen(actor);
    return {
      ...rule,
      locked,
      about: say(actor.token ? "flees.of_token" : "flees.of_actor", {
        name: actor.token?.name ?? actor.name,
      }),
      modes: ["usual", "when", "at_once", "never"].map((id) => ({
        id,
        label: say(`flees.mode.${id}`),
        chosen: id === modeOf(rule),
      })),
      longest: ALLY_LENGTH,
      cueIsOff: !setting("cue"),
    };
  }

  /** @override @param {HTMLElement} root */
  listen(root) {
    const form = /** @type {HTMLFormElement} */ (root.querySelector("form"));
    form.querySelector(".fof-conditions")?.addEventListener("input", () => {
      /** @type {RadioNodeList} */ (form.elements.namedItem("mode")).value = "when";
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#save(form);
    });
  }

  /** @param {HTMLFormElement} form */
  async #save(form) {
    const rule = ruleIn(form);
    if (modeOf(rule) !== new FormData(form).get("mode")) return notify("warn", say("flees.no_condition"));
    const saved = await ensureKey()
      .then(() => setFleesWhen(this.#actor, rule))
      .catch(() => false);
    if (!saved) return notify("warn", say("flees.not_saved"));
    await this.dismiss();
    offerRecoveryCode();
  }
}

export function startFleesWhen() {
  addToNpcSheets({ label: "FOF.flees.title", icon: ICON }, (actor) => FleesWindow.showFor(actor));
  // With the service, a world has no key until some GM first saves one of these.
  onSetting("keyring", () => gatherKeys().catch(() => {}));
}
