// The built-in link: a wire to the Python in this tab, or through Foundry to that in another GM's.
import { notify } from "../../foundry/notices.mjs";
import { settingChanged } from "../../foundry/settings.mjs";
import { Signal } from "../../foundry/signal.mjs";
import { onDeparture, onReturn, onUsersChanged } from "../../foundry/socket.mjs";
import { matchesServer } from "../../foundry/storage.mjs";
import { me } from "../../foundry/world.mjs";
import { Refusal } from "../../language/refusal.mjs";
import { say } from "../../language/words.mjs";
import { FramedWire } from "../framed-wire.mjs";
import { placeChanged, runsBuiltIn } from "../place.mjs";
import { election } from "./election.mjs";
import { onMessage, tell } from "./messages.mjs";
import { SAVE_KEYS } from "./saves.mjs";

/** @import { Frame } from "../framed-wire.mjs" */
/** @import { Handlers, Transport } from "../transport.mjs" */

// A tab that crashes or freezes says nothing, and Foundry notices only when it was its user's last.
const DOUBT_MS = 3_000;

/** A host has come or gone, or there is a new reason why there is none. */
export const hostChanged = new Signal();

/** @type {HostWire | null} */
let wire = null;
/** This page may have missed a save, so it must not host or write. */
let cutOff = false;
export const isCutOff = () => cutOff;

class HostWire extends FramedWire {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Fof.Claim} host @param {Handlers} handlers */
  constructor(host, handlers) {
    super(handlers, (frame) => this.#carry(frame));
    this.host = host;
  }

  /** @param {Frame} frame */
  #carry(frame) {
    if (election.host?.id !== this.host.id) return;
    if (election.hosting) return election.hosting.receive(me().id, frame);
    tell([this.host.user], { kind: "to_host", claim: this.host.id, frame });
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      election.doubt();
    }, DOUBT_MS);
  }

  /** @override @param {Frame} frame */
  receive(frame) {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    super.receive(frame);
  }
}

function problem() {
  if (cutOff) return Refusal.because("down", "built_in.cut_off");
  return election.hosting?.failures ? Refusal.because("down", "built_in.cannot_save") : null;
}

/** @returns {Transport} */
export const builtIn = () => ({
  key: "",
  world: "built-in",
  whyDown: () => ({ key: "link.no_answer", args: {} }),
  obstacle() {
    const cause = problem() ?? (election.host ? null : election.problem);
    if (cause) return { state: "down", problem: cause };
    return election.host ? null : { state: "starting", problem: null };
  },
  open(handlers) {
    wire = new HostWire(/** @type {Fof.Claim} */ (election.host), handlers);
    wire.ask();
    return wire;
  },
});

function listenToTabs() {
  onMessage((message, sender) => {
    const current = message.claim === election.host?.id;
    if (message.kind === "hosting") election.heardHost(sender, message.claim);
    else if (message.kind === "host_left") election.heardLeave(sender, message.claim);
    else if (message.kind === "ask_host" && current && election.answers)
      tell([sender], { kind: "hosting", claim: message.claim });
    else if (message.kind === "to_host" && current) election.hosting?.receive(sender, message.frame);
    else if (message.kind === "from_host" && current && sender === election.host?.user)
      if (wire && message.frame?.wire === wire.id) wire.receive(message.frame);
  });
  election.released.on(([user, frame]) => {
    if (wire && user === me().id && frame.wire === wire.id) wire.receive(frame);
    else if (election.host) tell([user], { kind: "from_host", claim: election.host.id, frame });
  });
}

function announceSaving() {
  let failing = false;
  election.changed.on(() => {
    if (failing === Boolean(election.hosting?.failures)) return;
    failing = !failing;
    if (failing) notify("warn", say("built_in.cannot_save"));
    else if (election.hosting) notify("info", say("built_in.saving_again"));
  });
}

export function startBuiltIn() {
  const takePart = () => (runsBuiltIn() && !cutOff ? election.join() : election.leave());
  listenToTabs();
  announceSaving();
  election.changed.on(() => {
    if (wire?.host.id !== election.host?.id) wire?.lose();
    hostChanged.emit();
  });
  placeChanged.on(takePart);
  settingChanged.on((key) => {
    if (key === "host") election.recordChanged();
    else election.hosting?.settingChanged(key);
  });
  onUsersChanged(() => (election.hosting ? election.hosting.usersChanged() : election.doubt()));
  onDeparture((user) => {
    if (user) return election.hosting ? election.hosting.userLeft(user) : election.heardLeave(user);
    cutOff = true;
    takePart();
  });
  onReturn(async () => {
    cutOff = !(await matchesServer(["runs", "host", ...SAVE_KEYS]));
    takePart();
  });
  window.addEventListener("pagehide", () => {
    wire?.close();
    election.leave();
  });
  takePart();
}
