// The places in Foundry from which a retreat can be started.
import { typedText } from "./generation.mjs";
import { MODULE_ID } from "./id.mjs";
import { joinable } from "./promises.mjs";

const COMMAND = `game.modules.get("${MODULE_ID}").api.retreat()`;
const SLOTS = Array.from({ length: 50 }, (_, index) => index + 1);
const IN_TRACKER = "data-fof-tracker";

/** @param {number} slot */
const macroIn = (slot) => game.macros.get(/** @type {Record<number, string>} */ (game.user.hotbar)[slot]);

/**
 * Another player's copy will not do: they could change what it runs.
 * @param {Macro.Implementation | undefined} macro
 */
function isOurs(macro) {
  if (macro?.type !== "script" || macro.command.trim() !== COMMAND) return false;
  return macro.canExecute && (macro.isAuthor || Boolean(macro.author?.isGM));
}

export const hasMacro = () => SLOTS.some((slot) => isOurs(macroIn(slot)));

async function placeMacro() {
  if (hasMacro()) return true;
  const slot = SLOTS.find((one) => !macroIn(one));
  if (!slot || !game.user.can("MACRO_SCRIPT")) return false;
  const macro =
    game.macros.find(isOurs) ??
    (await CONFIG.Macro.documentClass.create({
      name: game.i18n.localize("FOF.macro.name"),
      type: "script",
      command: COMMAND,
      img: "icons/svg/wingfoot.svg",
      author: game.user.id,
      ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER },
    }));
  if (macro) await game.user.assignHotbarMacro(macro, slot);
  return hasMacro();
}

/** Resolves to false if the hotbar is full, or this user may not run scripts. */
export const addMacro = joinable(placeMacro);

/** @param {() => void} callback Called when this user types `/retreat`. */
export function onChatCommand(callback) {
  Hooks.on("chatMessage", (_log, message) => {
    if (typedText(message).toLowerCase() !== "/retreat") return true;
    callback();
    return false;
  });
}

/** @typedef {{viewed?: {id: string | null} | null, rendered: boolean, element: HTMLElement}} Tracker */

/** What draws each of our elements. @type {Map<string, (combatId: string | null) => HTMLElement | null>} */
const slots = new Map();

/**
 * The sidebar's tracker, and any that is popped out.
 * @type {Set<Tracker>}
 */
const trackers = new Set();

/** @param {Tracker} tracker @param {HTMLElement} root @param {string} slot */
function place(tracker, root, slot) {
  const old = root.querySelector(`[${IN_TRACKER}="${slot}"]`);
  const focused = old?.contains(root.ownerDocument.activeElement);
  const element = slots.get(slot)?.(tracker.viewed?.id ?? null);
  if (!element) return old?.remove();
  element.setAttribute(IN_TRACKER, slot);
  const list = root.querySelector(".combat-tracker");
  if (old) old.replaceWith(element);
  else if (list) list.before(element);
  else (root.querySelector(".window-content") ?? root).append(element);
  if (focused) (element.querySelector("button") ?? element).focus();
}

/** @param {(combatId: string | null) => HTMLElement | null} callback Gives the element to show above the turns. */
export function onTrackerDrawn(callback, slot = "bar") {
  slots.set(slot, callback);
  Hooks.on("renderCombatTracker", (tracker, element) => {
    trackers.add(tracker);
    place(tracker, element, slot);
  });
}

/** Redraws our element alone: a whole render would wipe an initiative that the GM is typing. */
export function redrawTracker(slot = "bar") {
  if (ui.combat) trackers.add(ui.combat);
  for (const tracker of trackers) {
    if (tracker.rendered) place(tracker, tracker.element, slot);
    else trackers.delete(tracker);
  }
}

/** @param {object} api */
export function exposeApi(api) {
  Object.assign(game.modules.get(MODULE_ID) ?? {}, { api });
}
