// What the macro, the tracker's button, the chat command and the key binding all do.
import { currentCombatId, ownCombatId, selectedKeys, startCombatFromSelection } from "../foundry/combats.mjs";
import { attempt, notify } from "../foundry/notices.mjs";
import { isDnd5e, me } from "../foundry/world.mjs";
import { say } from "../language/words.mjs";
import { election } from "../link/built-in/election.mjs";
import { link } from "../link/link.mjs";
import { act } from "../table/gm.mjs";
import { playerAct } from "../table/player.mjs";
import { confirm, keepNotice } from "./dialogs.mjs";
import { promptWindow } from "./prompt-window.mjs";
import { RetreatWindow } from "./retreat-window.mjs";
import { SetupWindow } from "./setup-window.mjs";

/** @type {Promise<string | null> | null} */
let starting = null;
/** @type {Promise<void> | null} */
let awaited = null;

async function awaitStart() {
  const notice = keepNotice(say("built_in.progress"));
  await link.settled();
  notice.remove();
  awaited = null;
}

async function offerCombat() {
  const count = selectedKeys().length;
  if (count) return (await confirm(say("start.ask", { count }))) ? startCombatFromSelection() : null;
  notify("warn", say("start.select"));
  return null;
}

/** @param {string | null} combat */
async function asGM(combat) {
  election.tryAgain();
  link.retry();
  if (link.state === "starting") await (awaited ??= awaitStart());
  await link.settled();
  if (!link.linked) return combat && RetreatWindow.showStale(combat) ? undefined : SetupWindow.show();
  combat ??= await (starting ??= offerCombat().finally(() => (starting = null)));
  if (combat && (await attempt(act(combat, { do: "open" })))) await RetreatWindow.bringUp(combat);
}

/** @param {string | null} combat */
async function asPlayer(combat) {
  if (promptWindow().hasPrompts) await promptWindow().show();
  else if (combat) await attempt(playerAct(combat, { do: "call" }));
  else notify("warn", say("start.no_combat"));
}

/** A GM opens the Retreat window; a player calls for a retreat. @param {string | null} [combat] */
export async function retreat(combat) {
  if (!isDnd5e()) return notify("warn", say("start.other_system"));
  await (me().isGM ? asGM(combat ?? currentCombatId()) : asPlayer(ownCombatId(combat)));
}
