// Keeps the service's picture of the world up to date. Snapshots are whole, and one that is unchanged is not sent.
import { onAnyChange } from "../foundry/changes.mjs";
import { combatExists } from "../foundry/combats.mjs";
import { fleesWhenOpened } from "../foundry/flees-when.mjs";
import { worldFacts } from "../foundry/settings.mjs";
import { Signal } from "../foundry/signal.mjs";
import { readSnapshot } from "../foundry/snapshot.mjs";
import { Refusal } from "../language/refusal.mjs";
import { link } from "./link.mjs";
import {
  doubtResources,
  forgetSentResources,
  sendResources,
  wantsResources,
  watchResources,
} from "./resources.mjs";

/** @import { Snapshot } from "../../../schemas/incoming" */
/** @import { ViewMessage } from "../../../schemas/outgoing" */

const QUIET_MS = 50; // an area spell updates its targets one after another
const LONGEST_WAIT_MS = 1_000;

/** The ids of the combats that exist, whenever they change. @type {Signal<string[]>} */
export const combatsChanged = new Signal();
export const rollTablesChanged = new Signal();
/** @type {Signal<ViewMessage>} */
export const viewReceived = new Signal();
/** Fires on each welcome, when the service has the world but has yet to hear how far its combats have moved on. */
export const resuming = new Signal();

let sentWorld = "";
let knownCombats = "";
let knownTables = "{}";
/**
 * The snapshot last sent for each combat. It is cleared whenever Python may not have them.
 * @type {Map<string, string>}
 */
const sentSnapshots = new Map();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let waitingSince = 0;
let paused = false;

export const isStreaming = () => link.linked && !paused;

function sendWorld() {
  const world = worldFacts();
  const text = JSON.stringify(world);
  if (text !== sentWorld && link.send({ type: "world", world })) sentWorld = text;
  if (knownCombats !== world.combats.join()) {
    knownCombats = world.combats.join();
    for (const id of sentSnapshots.keys()) if (!world.combats.includes(id)) sentSnapshots.delete(id);
    forgetSentResources(world.combats); // An undo can bring a combat back.
    combatsChanged.emit(world.combats);
  }
  if (knownTables !== JSON.stringify(world.tables)) {
    knownTables = JSON.stringify(world.tables);
    rollTablesChanged.emit();
  }
  return world;
}

/** @param {Snapshot} snapshot */
function sendSnapshot(snapshot) {
  const text = JSON.stringify(snapshot);
  if (text === sentSnapshots.get(snapshot.combat)) return;
  sentSnapshots.set(snapshot.combat, text);
  try {
    link.send({ type: "snapshot", snapshot });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    link.received.emit({ type: "error", id: null, code: "limit", reason: error.reason });
  }
}

/** The combat as it stands, to go with a click. @param {string} combat */
export function freshSnapshot(combat) {
  sendWorld();
  const snapshot = readSnapshot(combat);
  if (!snapshot) return null;
  if (!sentSnapshots.has(combat)) sendSnapshot(snapshot);
  sendResources(snapshot); // They go first, so that a retreat's first view already has its plans.
  // The click may be refused before its snapshot is taken in, so the stream cannot count it as sent.
  if (JSON.stringify(snapshot) !== sentSnapshots.get(combat)) sentSnapshots.set(combat, "");
  return snapshot;
}

/** Whether the service has had every change that Foundry has told of. @param {string} combat */
export const isUpToDate = (combat) => !waitingSince && Boolean(sentSnapshots.get(combat));

function flush() {
  clearTimeout(timer);
  waitingSince = 0;
  const { combats } = sendWorld();
  for (const id of isStreaming() ? combats : []) {
    const snapshot = readSnapshot(id);
    if (snapshot) sendSnapshot(snapshot);
    if (snapshot && wantsResources(id)) sendResources(snapshot);
  }
}

function resume() {
  if (!isStreaming()) return;
  resuming.emit();
  flush();
}

/** Holds back the snapshots, for what the service must hear first. @param {Promise<void>} ready */
export async function pauseUntil(ready) {
  paused = true;
  await ready;
  paused = false;
  resume();
}

export function startStream() {
  link.welcomed.on(() => {
    sentWorld = "";
    sentSnapshots.clear();
    forgetSentResources();
    sendWorld();
    resume();
  });
  link.received.on((message) => {
    // A refusal that answers no click may concern any snapshot, so all are sent again.
    if (message.type === "error" && !message.id)
      for (const id of sentSnapshots.keys()) sentSnapshots.set(id, "");
    // A view may be on its way while its combat is deleted, and no later one would take it off the screen.
    if (message.type === "view" && combatExists(message.view.combat)) viewReceived.emit(message);
  });
  viewReceived.on(({ view }) => {
    if (watchResources(view)) flush();
  });
  fleesWhenOpened.on(() => {
    if (isStreaming()) flush();
  });
  onAnyChange(() => {
    doubtResources();
    waitingSince ||= Date.now();
    clearTimeout(timer);
    timer = setTimeout(flush, Date.now() - waitingSince > LONGEST_WAIT_MS ? 0 : QUIET_MS);
  });
}
