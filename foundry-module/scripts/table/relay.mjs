// A GM's tab stands between the players and the service: their views go out, and their clicks come in.
import { combatExists } from "../foundry/combats.mjs";
import { within } from "../foundry/promises.mjs";
import { heard, onSocket, otherUsers, sendTo } from "../foundry/socket.mjs";
import { isGM } from "../foundry/world.mjs";
import { Refusal } from "../language/refusal.mjs";
import { link } from "../link/link.mjs";
import {
  combatsChanged,
  freshSnapshot,
  isStreaming,
  pauseUntil,
  resuming,
  viewReceived,
} from "../link/stream.mjs";
import { isWriter, roleChanged } from "../link/writer.mjs";
import { heldAnswers, hold, release, requestId } from "./held-answers.mjs";

/** @import { Act, Snapshot } from "../../../schemas/incoming" */
/** @import { PlayerView } from "../../../schemas/outgoing" */
/** @import { Click } from "./player.mjs" */

// A player's clicks share the GM's link, and must not be able to spend its limits.
const CLICK_LENGTH = 8_000;
const CLICKS = { most: 30, perMs: 10_000 };
const GATHERING_MS = 2_000; // A player's tab that is frozen must not hold up the GM.
const TOLD = ["already", "stale", "forbidden", "invalid", "not_found"];

/** The players' views, by combat and then by user. @type {Map<string, Record<string, PlayerView>>} */
const playerViews = new Map();
/** @type {Map<string, string>} */
const sent = new Map();
/** @type {Map<string, number[]>} */
const clicks = new Map();
/** A player sends an answer again until it is replied to. @type {Set<string>} */
const underWay = new Set();

/** @param {string} user @param {boolean} [again] Even if nothing has changed. */
function show(user, again = false) {
  const views = [...playerViews.values()].flatMap((byUser) => byUser[user] ?? []);
  const text = JSON.stringify(views);
  if (!isWriter() || (!again && text === (sent.get(user) ?? "[]"))) return;
  sent.set(user, text);
  sendTo([user], { kind: "views", views });
}

const onlinePlayers = () => otherUsers().flatMap(({ id, online }) => (online ? id : []));

/** @param {boolean} [again] */
function showAll(again) {
  for (const user of onlinePlayers()) show(user, again);
}

/** @param {string} user */
function withinRate(user) {
  const now = Date.now();
  const recent = (clicks.get(user) ?? []).filter((time) => now - time < CLICKS.perMs);
  clicks.set(user, recent);
  return recent.length < CLICKS.most && recent.push(now);
}

/** @param {any} click */
function isWellFormed(click) {
  const { id, combat, action } = click;
  const addressed = typeof id === "string" && /^\w{1,32}$/.test(id) && combatExists(combat);
  return addressed && JSON.stringify(click).length <= CLICK_LENGTH && isShallow(action);
}

/**
 * Foundry's server says who clicked. What the message itself claims is never trusted.
 * @param {Click} click
 * @param {string} player
 * @param {Snapshot | null} snapshot
 * @returns {Act}
 */
function actOf(click, player, snapshot) {
  const { combat, action } = click;
  return { type: "act", id: requestId(player, click), combat, revision: 0, action, player, snapshot };
}

/** An answer counts as of when it was given, so these go to Python before it hears how the table has played on. */
function passOnHeld() {
  for (const { click, player, snapshot } of heldAnswers()) {
    const id = requestId(player, click);
    if (!isWellFormed(click)) release(id);
    else if (underWay.has(id)) link.send(actOf(click, player, snapshot));
    else passOn(click, player, snapshot);
  }
}

/**
 * Every linked GM tab passes it on, and the service counts it once.
 * @param {Click} click
 * @param {string} player
 * @param {Snapshot | null} [earlier] For the first sending alone, which a fresh snapshot follows.
 */
async function passOn(click, player, earlier = null) {
  const snapshots = [earlier];
  const request = requestId(player, click);
  if (underWay.has(request)) return;
  underWay.add(request);
  let refusal = null;
  try {
    await link.request(() => actOf(click, player, snapshots.pop() ?? freshSnapshot(click.combat)), request);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "down" && click.action.do === "answer") return;
    const reason = TOLD.includes(error.code) ? error.reason : { key: "error.ask_gm", args: {} };
    refusal = { code: error.code, reason };
  } finally {
    underWay.delete(request);
  }
  release(request);
  sendTo([player], { kind: "reply", id: click.id, refusal });
}

/** @param {Click} click @param {string} player */
function receiveClick(click, player) {
  const isAnswer = click.action?.do === "answer";
  // An answer is held even while the link looks well, since it may have died unnoticed.
  if (isAnswer) hold(click, player);
  // A call waits for a service that is starting.
  const listening = isAnswer ? isStreaming() : ["linked", "starting"].includes(link.state);
  if (listening) passOn(click, player);
}

/**
 * Asks for the answers that were given before this page loaded. Each player sends them, and then a "sync".
 * @returns {Promise<void>}
 */
async function gatherAnswers() {
  const players = onlinePlayers();
  const syncs = players.map((player) => heard((data, sender) => sender === player && data?.kind === "sync"));
  sendTo(players, { kind: "arrived" });
  await within(GATHERING_MS, Promise.all(syncs));
}

/** @param {unknown} value @returns {boolean} */
const isShallow = (value, depth = 4) =>
  typeof value !== "object" ||
  !value ||
  (depth > 0 && Object.values(value).every((each) => isShallow(each, depth - 1)));

export function startRelay() {
  viewReceived.on(({ view, players }) => {
    playerViews.set(view.combat, players);
    showAll();
  });
  combatsChanged.on((combats) => {
    for (const combat of playerViews.keys()) if (!combats.includes(combat)) playerViews.delete(combat);
    showAll();
  });
  roleChanged.on(() => showAll(true));
  resuming.on(passOnHeld);
  onSocket((data, sender) => {
    if (!["sync", "click"].includes(data?.kind) || isGM(sender) || !withinRate(sender)) return;
    if (data.kind === "sync") return show(sender, true);
    if (isWellFormed(data)) receiveClick(data, sender);
  });
  pauseUntil(gatherAnswers());
}
