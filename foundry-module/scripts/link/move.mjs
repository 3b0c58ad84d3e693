// Copies the history between the world and the service. The copy is a merge and the old place keeps its own,
// so a move that was cut short, or that two GMs make at once, does no harm.
import { clearDefences } from "../foundry/effects.mjs";
import { notify } from "../foundry/notices.mjs";
import { setSetting, setting } from "../foundry/settings.mjs";
import { dropRepeats } from "../foundry/storage.mjs";
import { Archive } from "../history/archive.mjs";
import { checkTally } from "../history/tally.mjs";
import { pagesFrom, putPage, putRecords } from "../history/transfer.mjs";
import { hasVersion1, sealVersion1, wipeVersion1 } from "../history/version-1.mjs";
import { Refusal } from "../language/refusal.mjs";
import { say } from "../language/words.mjs";
import { ensureKey } from "./built-in/keys.mjs";
import { isCutOff } from "./built-in/transport.mjs";
import { link } from "./link.mjs";
import { pendingMove, placeChanged } from "./place.mjs";

/** @import { Ask } from "../history/transfer.mjs" */

const BUSY_MS = 1_000; // the other GMs' tabs stop as soon as they hear of the setting
const COMBATS_AT_ONCE = 50;

/** @type {AbortController | null} */
let underWay = null;
/** Settles the request that is awaited. @type {{id: string, resolve: (reply: unknown) => void, reject: (error: unknown) => void} | null} */
let awaited = null;

/** @param {AbortSignal} signal @returns {Ask} */
const asking = (signal) => (message) =>
  new Promise((resolve, reject) => {
    signal.throwIfAborted();
    awaited = { id: foundry.utils.randomID(), resolve, reject };
    link.sendWhileMoving({ ...message, id: awaited.id });
  });

/** @param {Ask} ask @param {Archive} archive */
async function copyToService(ask, archive) {
  const combats = [...new Set(archive.catalogue.newest.map(({ combat }) => combat))];
  const commands = await archive.fetch(({ kind }) => kind === "command");
  let damaged = 0;
  while (combats.length) {
    const some = combats.splice(0, COMBATS_AT_ONCE);
    const records = await archive.fetch(({ kind, combat }) => kind !== "command" && some.includes(combat));
    damaged += (await putRecords(ask, records)).damaged;
  }
  damaged += (await putPage(ask, commands, { moving: true })).damaged;
  const count = damaged + archive.unreadable.locked + archive.unreadable.damaged;
  if (count) notify("warn", say("setup.move.left_behind", { count }));
}

/** @param {Ask} ask @param {Archive} archive */
async function copyToWorld(ask, archive) {
  const unsent = new Set();
  for await (const page of pagesFrom(ask, { moving: true })) {
    await archive.add(page);
    for (const { kind, id } of page) if (kind === "command") unsent.add(id);
  }
  // What else was unsent when the history left this world has been sent since.
  await archive.forgetCommands((id) => !unsent.has(id));
}

/** @param {boolean} here */
async function settleHistory(here) {
  await setSetting("savedHere", here);
  await dropRepeats("savedHere"); // Every GM's tab makes the move, and each may create the setting.
}

/** @param {AbortSignal} signal */
async function move(signal) {
  // A page that slept may not know that the move has been made, and would bring back old commands.
  if (isCutOff()) throw Refusal.because("down", "built_in.cut_off");
  const toWorld = pendingMove() === "to_built_in";
  await ensureKey();
  await sealVersion1(signal);
  const archive = new Archive(signal);
  await archive.read();
  await (toWorld ? copyToWorld : copyToService)(asking(signal), archive);
  await checkTally(archive);
  signal.throwIfAborted();
  await settleHistory(toWorld);
}

/** For a service that is gone for good. The world goes on with whatever it had before. */
export async function goOnWithoutService() {
  await clearDefences(); // The group check that would have cleared them stays in the service.
  await ensureKey();
  const archive = new Archive(new AbortController().signal);
  await archive.read();
  await archive.forgetCommands(() => true);
  await settleHistory(true);
}

async function tryToMove() {
  underWay?.abort();
  const { signal } = (underWay = new AbortController());
  try {
    await move(signal);
  } catch (error) {
    if (signal.aborted) return;
    link.holdMove(error instanceof Refusal ? error : Refusal.because("down", "built_in.cannot_move"));
    if (link.problem?.code === "busy") setTimeout(() => signal.aborted || tryToMove(), BUSY_MS);
  }
}

/** Every GM is told, whichever tab made the move. One that was called off, or done without, is no news. */
function announceMoves() {
  let pending = pendingMove();
  placeChanged.on(() => {
    const hasArrived = !pendingMove() && pending === `to_${setting("runs")}`;
    if (hasArrived && link.state === "moving") notify("info", say("setup.move.done"));
    pending = pendingMove();
  });
}

export function startMoving() {
  announceMoves();
  link.changed.on(() => {
    if (link.state !== "moving") underWay?.abort();
    else if (!link.problem) tryToMove();
  });
  link.received.on((message) => {
    if (!awaited || !("id" in message) || message.id !== awaited.id) return;
    if (message.type === "error") awaited.reject(new Refusal(message.code, message.reason));
    else awaited.resolve(message);
  });
  // Release 0.2.0 may have left unsealed saves behind when its history moved to the service.
  if (!hasVersion1()) wipeVersion1().catch(() => {});
}
