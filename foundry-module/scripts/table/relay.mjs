// A GM's tab stands between the players and the service: their views go out, and their clicks come in.
import { readSnapshot } from "../foundry/snapshot.mjs";
import { onSocket, sendTo } from "../foundry/socket.mjs";
import { isGM, readWorld } from "../foundry/world.mjs";
import { Refusal } from "../language/refusal.mjs";
import { link } from "../link/link.mjs";
import { combatsChanged, freshSnapshot, resuming, viewReceived } from "../link/stream.mjs";
import { isWriter, roleChanged } from "../link/writer.mjs";

/** @import { Snapshot } from "../../../schemas/incoming" */
/** @import { PlayerView } from "../../../schemas/outgoing" */

// A player's clicks share the GM's link, and must not be able to spend its limits.
const CLICK_LENGTH = 8_000;
const CLICKS = { most: 30, perMs: 10_000 };
const MOST_HELD = 20; // of one player's answers, in one outage
const TOLD = ["already", "stale", "forbidden", "invalid", "not_found"];

/** By combat, then by user. @type {Map<string, Record<string, PlayerView>>} */
const playerViews = new Map();
/** @type {Map<string, string>} */
const sent = new Map();
/** @type {Map<string, number[]>} */
const clicks = new Map();
/** A player sends an answer again until it is replied to. @type {Set<string>} */
const underWay = new Set();
/** By player, the answers given while the service is away. @type {Map<string, {click: any, snapshot: Snapshot | null}[]>} */
const held = new Map();

/** @param {string} user @param {boolean} [again] Even if nothing has changed. */
function show(user, again = false) {
  const views = [...playerViews.values()].flatMap((byUser) => byUser[user] ?? []);
  const text = JSON.stringify(views);
  if (!isWriter() || (!again && text === (sent.get(user) ?? "[]"))) return;
  sent.set(user, text);
  sendTo([user], { kind: "views", views });
}

const onlinePlayers = () =>
  Object.entries(readWorld().players).flatMap(([user, { online }]) => (online ? user : []));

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
  const addressed = typeof id === "string" && /^\w{1,32}$/.test(id) && readWorld().combats.includes(combat);
  return addressed && JSON.stringify(click).length <= CLICK_LENGTH && isShallow(action);
}

/**
 * The table may play on through an outage. An answer that came in time still counts, since it is passed on
 * with the combat as it then stood.
 * @param {any} click
 * @param {string} player
 */
function hold(click, player) {
  const theirs = held.get(player) ?? [];
  if (theirs.length >= MOST_HELD || theirs.some((each) => each.click.id === click.id)) return;
  held.set(player, [...theirs, { click, snapshot: readSnapshot(click.combat) }]);
}

function passOnHeld() {
  for (const [player, theirs] of held)
    for (const { click, snapshot } of theirs) if (isWellFormed(click)) passOn(click, player, snapshot);
  held.clear();
}

/**
 * Every linked GM tab passes it on, and the service counts it once.
 * @param {any} click
 * @param {string} player
 * @param {Snapshot | null} [earlier] For the first sending alone, which a fresh snapshot follows.
 */
async function passOn({ id, combat, action }, player, earlier = null) {
  const snapshots = [earlier];
  const request = `${player}-${id}`;
  if (underWay.has(request)) return;
  underWay.add(request);
  let refusal = null;
  try {
    // Who clicked is the server's word, never the message's.
    await link.request(
      (id) => ({
        type: "act",
        id,
        combat,
        revision: 0,
        action,
        player,
        snapshot: snapshots.pop() ?? freshSnapshot(combat),
      }),
      request,
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const reason = TOLD.includes(error.code) ? error.reason : { key: "error.ask_gm", args: {} };
    refusal = { code: error.code, reason };
  } finally {
    underWay.delete(request);
  }
  sendTo([player], { kind: "reply", id, refusal });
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
  link.welcomed.on(() => sendTo(onlinePlayers(), { kind: "linked" }));
  onSocket((data, sender) => {
    // A request waits for a service that is starting.
    const listening = ["linked", "starting"].includes(link.state);
    if (!["sync", "click"].includes(data?.kind) || isGM(sender) || !withinRate(sender)) return;
    if (data.kind === "sync") return show(sender, true);
    if (!isWellFormed(data)) return;
    if (listening) passOn(data, sender);
    else if (data.action?.do === "answer") hold(data, sender);
  });
}
