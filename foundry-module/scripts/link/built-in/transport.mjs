// The built-in link: a wire to the Python in this tab, or through Foundry to that in another GM's.
import { notify } from "../../foundry/notices.mjs";
import { onSetting } from "../../foundry/settings.mjs";
import { Signal } from "../../foundry/signal.mjs";
import { onDeparture, onReturn, onUsersChanged } from "../../foundry/socket.mjs";
import { matchesServer } from "../../foundry/storage.mjs";
import { me } from "../../foundry/world.mjs";
import { keyring } from "../../history/keyring.mjs";
import { Refusal } from "../../language/refusal.mjs";
import { say } from "../../language/words.mjs";
import { FramedWire } from "../framed-wire.mjs";
import { placeChanged, runsBuiltIn } from "../place.mjs";
import { election } from "./election.mjs";
import { gatherKeys, giveKeys, shareNewKeys, takeKeys } from "./keys.mjs";
import { confide, onMessage } from "./messages.mjs";

/** @import { Frame } from "../framed-wire.mjs" */
/** @import { Handlers, Transport } from "../transport.mjs" */
/** @import { Address } from "./messages.mjs" */

// A tab that crashes or freezes says nothing, and Foundry notices only when it was its user's last.
const DOUBT_MS = 3_000;

/** A host has come or gone, or there is a new reason why there is none. */
export const hostChanged = new Signal();

/** @type {HostWire | null} */
let wire = null;
/** This page may have missed a claim or a move, so it must not host or write. */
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
    confide(this.host, { kind: "to_host", claim: this.host.id, frame });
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
  const cannotSave = election.hosting?.failures || election.isYielding;
  return cannotSave ? Refusal.because("down", "built_in.cannot_save") : null;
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

/** As the host: by wire, the tab at its other end. @type {Map<string, Address>} */
const guests = new Map();

/** @param {Frame} frame @param {Address} sender */
function hearGuest(frame, sender) {
  if (frame.kind === "close") guests.delete(frame.wire);
  else guests.set(frame.wire, sender);
  election.hosting?.receive(sender.user, frame);
}

/** @param {[string, Frame]} released */
function passOn([user, frame]) {
  const guest = guests.get(frame.wire);
  if (wire && user === me().id && frame.wire === wire.id) wire.receive(frame);
  else if (guest && election.host) confide(guest, { kind: "from_host", claim: election.host.id, frame });
  if (frame.kind === "close") guests.delete(frame.wire);
}

/** @param {Frame} frame @param {Address} sender */
function hearHost(frame, sender) {
  if (sender.tab === election.host?.tab && frame.wire === wire?.id) wire.receive(frame);
}

function listenToTabs() {
  election.released.on(passOn);
  onMessage((message, sender) => {
    switch (message.kind) {
      case "ask_host":
        return election.announce([sender.user]);
      case "hosting":
        return election.heardHost(sender.user, message.claim, message.unreadable);
      case "host_starting":
        return election.heardStarting(sender.user, message.claim);
      case "host_failing":
        return election.heardFailing(sender.user, message.claim);
      case "host_left":
        return election.heardLeave(sender.user, message.claim);
      case "to_host":
        return message.claim === election.host?.id && hearGuest(message.frame, sender);
      case "from_host":
        return hearHost(message.frame, sender);
      case "ask_keys":
        return giveKeys(sender);
      case "keys":
        return takeKeys(sender, message.codes);
    }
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

async function takePart() {
  const isWanted = () => runsBuiltIn() && !cutOff;
  if (!isWanted()) election.leave();
  // A world that has moved to the service still has its sealed copy, whose key folder must stay private.
  if (isWanted() || keyring.isInUse) await gatherKeys().catch(() => {});
  if (isWanted()) election.join();
}

export function startBuiltIn() {
  listenToTabs();
  announceSaving();
  shareNewKeys();
  keyring.grown.on(() => election.keyFound());
  election.changed.on(() => {
    if (wire?.host.id !== election.host?.id) wire?.lose();
    hostChanged.emit();
  });
  placeChanged.on(takePart);
  onSetting("host", () => election.recordChanged());
  onUsersChanged(() => (election.hosting ? election.hosting.usersChanged() : election.doubt()));
  onDeparture((user) => {
    if (user) return election.hosting ? election.hosting.userLeft(user) : election.heardLeave(user);
    cutOff = true;
    takePart();
  });
  onReturn(async () => {
    cutOff = !(await matchesServer(["runs", "host", "savedHere"]));
    takePart();
  });
  window.addEventListener("pagehide", () => {
    wire?.close();
    election.leave();
  });
  takePart();
}
