// A player's side of the table. It never connects to the service: a GM's tab passes everything on.
import { onSocket, sendTo } from "./foundry/socket.mjs";
import { onlineGMs } from "./foundry/table.mjs";
import { isGM } from "./foundry/world.mjs";
import { Signal } from "./signal.mjs";
import { Refusal } from "./words.mjs";

/** @import { Act } from "../../schemas/incoming" */
/** @import { PlayerView } from "../../schemas/outgoing" */

const REPLY_MS = 10_000;

/** @type {Signal<PlayerView[]>} */
export const viewsReceived = new Signal();

/** @type {Map<string, (refusal: Refusal | null) => void>} */
const awaited = new Map();

/** @param {string} combat @param {Act["action"]} action @returns {Promise<void>} */
export function playerAct(combat, action) {
  return new Promise((resolve, reject) => {
    const gms = onlineGMs();
    if (!gms.length) return reject(Refusal.because("down", "link.no_gm"));
    const id = foundry.utils.randomID();
    const timer = setTimeout(() => awaited.get(id)?.(Refusal.because("down", "link.gm_unlinked")), REPLY_MS);
    awaited.set(id, (refusal) => {
      clearTimeout(timer);
      awaited.delete(id);
      if (refusal) reject(refusal);
      else resolve();
    });
    sendTo(gms, { kind: "click", id, combat, action });
  });
}

export function startPlayerTable() {
  onSocket((data, sender) => {
    if (!isGM(sender)) return;
    if (data?.kind === "views") viewsReceived.emit(data.views);
    if (data?.kind === "reply")
      awaited.get(data.id)?.(data.refusal && new Refusal(data.refusal.code, data.refusal.reason));
  });
  sendTo(onlineGMs(), { kind: "sync" });
}
