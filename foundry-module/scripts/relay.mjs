// A GM's tab stands between the players and the service: their views go out, and their clicks come in.
import { onSocket, sendTo } from "./foundry/socket.mjs";
import { isGM, readWorld } from "./foundry/world.mjs";
import { link } from "./link/link.mjs";
import { combatsChanged, freshSnapshot, viewReceived } from "./link/stream.mjs";
import { isWriter, roleChanged } from "./link/writer.mjs";
import { Refusal } from "./words.mjs";

/** @import { PlayerView } from "../../schemas/outgoing" */

// A player's clicks share the GM's link, and must not be able to spend its limits.
const CLICK_LENGTH = 8_000;
const CLICKS = { most: 30, perMs: 10_000 };
const TOLD = ["already", "stale", "forbidden", "invalid", "not_found"];

/** By combat, then by user. @type {Map<string, Record<string, PlayerView>>} */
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

/** Every linked GM tab passes it on, and the service counts it once. @param {any} click @param {string} player */
async function passOn(click, player) {
  const { id, combat, action } = click;
  const wellFormed = typeof id === "string" && /^\w{1,32}$/.test(id) && readWorld().combats.includes(combat);
  if (!wellFormed || JSON.stringify(click).length > CLICK_LENGTH || !isShallow(action)) return;
  const request = `${player}-${id}`;
  if (underWay.has(request)) return;
  underWay.add(request);
  let refusal = null;
  try {
    // Who clicked is the server's word, never the message's.
    await link.request(
      (id) => ({ type: "act", id, combat, revision: 0, action, player, snapshot: freshSnapshot(combat) }),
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
  link.welcomed.on(() => sendTo(onlinePlayers(), { kind: "linked" }));
  onSocket((data, sender) => {
    // A request waits for a service that is starting.
    const listening = ["linked", "starting"].includes(link.state);
    if (!["sync", "click"].includes(data?.kind) || isGM(sender) || !listening || !withinRate(sender)) return;
    if (data.kind === "sync") show(sender, true);
    else passOn(data, sender);
  });
}
