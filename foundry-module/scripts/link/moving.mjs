// Moves the history between the world and the service. Nobody plays meanwhile, so a move that was cut short
// is simply made again.
import { notify } from "../foundry/notices.mjs";
import { setting } from "../foundry/settings.mjs";
import { Refusal } from "../language/refusal.mjs";
import { say } from "../language/words.mjs";
import { anySaved, eraseSaves, isSavedHere, readSaves, replaceSaves } from "./built-in/saves.mjs";
import { isCutOff } from "./built-in/transport.mjs";
import { link } from "./link.mjs";
import { pendingMove, placeChanged } from "./place.mjs";

/** @import { HistoryMessage } from "../../../schemas/outgoing" */

const BUSY_MS = 1_000; // the other GMs' tabs stop as soon as they hear of the setting

/** The request that is under way. @type {string | null} */
let asked = null;

const wipe = () => eraseSaves(() => !isSavedHere());

function ask() {
  const move = pendingMove();
  if (link.state !== "moving" || !move) return;
  const id = (asked = foundry.utils.randomID());
  if (move === "to_built_in") return void link.sendWhileMoving({ type: "get_history", id });
  // A page that slept through the move would put its old copy over the newer history.
  if (isCutOff()) return link.holdMove(Refusal.because("down", "built_in.cut_off"));
  const saves = readSaves();
  if (saves.length) link.sendWhileMoving({ type: "put_history", id, saves: /** @type {[string]} */ (saves) });
  else finish(null);
}

/** @param {HistoryMessage["save"]} save */
async function finish(save) {
  asked = null;
  try {
    await (save === null ? wipe() : replaceSaves(save));
  } catch {
    link.holdMove(Refusal.because("down", "built_in.cannot_move"));
  }
}

/** Every GM is told, whichever tab made the move. One that was called off, or went without, is no news. */
function announceMoves() {
  let awaited = pendingMove();
  placeChanged.on(() => {
    const arrived = !pendingMove() && awaited === `to_${setting("runs")}`;
    if (arrived && (!isSavedHere() || readSaves().length)) notify("info", say("setup.move.done"));
    awaited = pendingMove();
  });
}

export function startMoving() {
  announceMoves();
  link.changed.on(() => {
    if (link.state !== "moving") asked = null;
    else if (!link.problem) ask();
  });
  link.received.on((message) => {
    if (!asked || !("id" in message) || message.id !== asked) return;
    if (message.type === "history") finish(message.save);
    if (message.type !== "error") return;
    link.holdMove(new Refusal(message.code, message.reason));
    if (message.code === "busy") setTimeout(() => asked === message.id && ask(), BUSY_MS);
  });
  // The tab that moved the history may have closed before it had wiped the world's copy.
  if (setting("runs") === "service" && !isSavedHere() && anySaved()) wipe().catch(() => {});
}
