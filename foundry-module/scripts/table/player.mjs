// A player's side of the table. It never connects to the service: a GM's tab passes everything on.
import { Kept } from "../foundry/browser-storage.mjs";
import { combatExists, positionOf } from "../foundry/combats.mjs";
import { notify } from "../foundry/notices.mjs";
import { within } from "../foundry/promises.mjs";
import { Signal } from "../foundry/signal.mjs";
import { onSocket, sendTo } from "../foundry/socket.mjs";
import { onlineGMs } from "../foundry/table.mjs";
import { isGM } from "../foundry/world.mjs";
import { Refusal } from "../language/refusal.mjs";
import { say } from "../language/words.mjs";

/** @import { Act, Answer } from "../../../schemas/incoming" */
/** @import { PlayerView, Position } from "../../../schemas/outgoing" */
/** @typedef {{id: string, combat: string, action: Act["action"], given?: Position | null}} Click */

const REPLY_MS = 10_000;
const ANSWER_REPLY_MS = 3_000; // An answer is kept, so the player can be told sooner.
const RESEND_MS = 10_000;

/** @type {Signal<PlayerView[]>} */
export const viewsReceived = new Signal();

/** The clicks whose reply the player is still waiting for. @type {Map<string, (refusal: Refusal | null) => void>} */
const awaited = new Map();

/** By prompt, the answers that the service has not replied to. It knows a repeat by its id. @type {Kept<Click>} */
const undelivered = new Kept(sessionStorage, "answers");

/** @param {Click} click */
const send = (click) => sendTo(onlineGMs(), { kind: "click", ...click });

/**
 * An answer that cannot be delivered now is refused as "kept", and sent again until it gets through.
 * A call for a retreat is not kept, since it would surprise the table minutes later.
 * @param {string} combat
 * @param {Act["action"]} action
 * @returns {Promise<void>}
 */
export async function playerAct(combat, action) {
  const click = { id: foundry.utils.randomID(), combat, action, given: positionOf(combat) };
  const isAnswer = action.do === "answer";
  if (isAnswer) undelivered.set(/** @type {Answer} */ (action).prompt, click);
  /** @param {string} key */
  const unheard = (key) =>
    isAnswer ? Refusal.because("kept", "link.answer_kept") : Refusal.because("down", key);

  if (!onlineGMs().length) throw unheard("link.no_gm");
  const reply = new Promise((resolve) => awaited.set(click.id, resolve));
  send(click);
  const refusal = await within(isAnswer ? ANSWER_REPLY_MS : REPLY_MS, reply, () =>
    unheard("link.gm_unlinked"),
  );
  awaited.delete(click.id);
  if (refusal) throw refusal;
}

/** @param {string} id @param {Refusal | null} refusal */
function replied(id, refusal) {
  const [prompt] = undelivered.entries().find(([, click]) => click.id === id) ?? [];
  if (prompt) undelivered.delete(prompt);
  const settle = awaited.get(id);
  if (settle) settle(refusal);
  else if (prompt) reportKept(refusal);
}

/** The player was told that the answer is kept, and so is told what became of it. @param {Refusal | null} refusal */
function reportKept(refusal) {
  if (!refusal) notify("info", say("link.answer_sent"));
  else notify("warn", refusal.code === "already" ? say("link.answer_late") : refusal.message);
}

function resend() {
  for (const [, click] of undelivered.entries()) {
    if (combatExists(click.combat)) send(click);
    else replied(click.id, Refusal.because("already", "error.already"));
  }
}

/** The "sync" asks for this player's views, and says that no more answers are to come. @param {string[]} gms */
function catchUp(gms) {
  resend();
  sendTo(gms, { kind: "sync" });
}

export function startPlayerTable() {
  onSocket((data, sender) => {
    if (!isGM(sender)) return;
    if (data?.kind === "views") viewsReceived.emit(data.views);
    if (data?.kind === "arrived") catchUp([sender]);
    // "down" is a GM's tab giving up on the service, which leaves the click unanswered.
    if (data?.kind === "reply" && data.refusal?.code !== "down")
      replied(data.id, data.refusal && new Refusal(data.refusal.code, data.refusal.reason));
  });
  catchUp(onlineGMs());
  setInterval(resend, RESEND_MS); // It may be this page that was cut off.
}
