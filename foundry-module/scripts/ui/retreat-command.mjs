// What the macro, the tracker's button, the chat command and the key binding all do.
import { currentCombatId, ownCombatId } from "../foundry/combats.mjs";
import { attempt, notify } from "../foundry/notices.mjs";
import { joinable } from "../foundry/promises.mjs";
import { isDnd5e, me } from "../foundry/world.mjs";
import { say } from "../language/words.mjs";
import { election } from "../link/built-in/election.mjs";
import { link } from "../link/link.mjs";
import { act } from "../table/gm.mjs";
import { playerAct } from "../table/player.mjs";
import { keepNotice } from "./dialogs.mjs";
import { LookWindow } from "./look-window.mjs";
import { promptWindow } from "./prompt-window.mjs";
import { RetreatWindow } from "./retreat-window.mjs";
import { SetupWindow } from "./setup-window.mjs";

const awaitStart = joinable(async () => {
  const notice = keepNotice(say("built_in.progress"));
  await link.settled();
  notice.remove();
});

/** @returns {Promise<boolean>} Whether there is a link, once any attempt at one has ended. */
async function awaitLink() {
  election.tryAgain();
  link.retry();
  if (link.state === "starting") await awaitStart();
  await link.settled();
  return link.linked;
}

/** @param {string | null} combat */
async function asGM(combat) {
  if (!combat) return openLook();
  if (!(await awaitLink())) return RetreatWindow.showStale(combat) ? undefined : SetupWindow.show();
  if (await attempt(act(combat, { do: "open" }))) await RetreatWindow.bringUp(combat);
}

/** @param {string | null} combat */
async function asPlayer(combat) {
  if (promptWindow().hasPrompts) await promptWindow().show();
  else if (combat) await attempt(playerAct(combat, { do: "call" }));
  else notify("warn", say("start.no_combat"));
}

/** A GM opens the Retreat window, or the look if there is no combat. A player calls for a retreat. @param {string | null} [combat] */
export async function retreat(combat) {
  if (!isDnd5e()) return notify("warn", say("start.other_system"));
  await (me().isGM ? asGM(combat ?? currentCombatId()) : asPlayer(ownCombatId(combat)));
}

/** @typedef {string | {uuid: string} | {document: {uuid: string}}} Named A UUID, an actor or a token. */

/** What is none of those is reported as not found. @param {Named} named */
function uuidOf(named) {
  if (typeof named !== "object" || !named) return String(named);
  return String("document" in named ? named.document.uuid : named.uuid);
}

/** @param {Named | Named[] | null} [side] */
const uuidsIn = (side) => (side ? [side].flat().map(uuidOf) : undefined);

/** Opens the private look, for a GM. @param {{party?: Named | Named[], foes?: Named | Named[]} | null} [sides] */
export async function openLook(sides) {
  if (!isDnd5e()) return notify("warn", say("start.other_system"));
  if (!me().isGM) return;
  // The look says itself that Python is starting, and the GM can pick the foes meanwhile.
  if (link.state === "starting" || (await awaitLink()))
    await LookWindow.open({ party: uuidsIn(sides?.party), foes: uuidsIn(sides?.foes) });
  else await SetupWindow.show();
}
