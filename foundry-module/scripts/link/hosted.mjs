// The hosted link: frames on the module socket, to the user that the service logs in as (docs/protocol-hosted.md).
import { onDeparture, onSocket, otherUsers, sendTo, socketIsUp } from "../foundry/socket.mjs";
import { setting } from "../settings.mjs";
import { Signal } from "../signal.mjs";

/** @import { Phrase } from "../../../schemas/outgoing" */
/** @import { Handlers, Transport, Wire } from "./transport.mjs" */

const PART_LENGTH = 60_000;
const MESSAGE_LENGTH = 32 * 1024 * 1024;
// It is asked even if it looks absent, since it is unconfirmed that Foundry shows a user with no browser as active.
const ABSENT_MS = 2_500;
const BARRED = ["not_private", "unproven"];

/** The service has just logged in. */
export const serviceArrived = new Signal();

/** @type {Set<HostedWire>} */
const wires = new Set();

/** Undefined if that user is gone, or is now a GM. @param {string} id */
const serviceUser = (id) => otherUsers().find((user) => user.id === id);

/** @implements {Wire} */
class HostedWire {
  id = foundry.utils.randomID();
  /** Why the service will carry nothing. @type {string | undefined} */
  barred;
  #opened = false;
  #sent = 0;
  #received = 0;
  #text = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {string} user @param {Handlers} handlers */
  constructor(user, handlers) {
    this.user = user;
    this.handlers = handlers;
    wires.add(this);
    const service = serviceUser(user);
    if (!service || !socketIsUp()) queueMicrotask(() => this.lose());
    else if (!service.online) this.#timer = setTimeout(() => this.lose(), ABSENT_MS);
    if (service) this.#emit("open");
  }

  /** @param {string} kind @param {object} [rest] */
  #emit(kind, rest) {
    // socket.io would keep it for the next connection, to a server that no probe has tested.
    if (socketIsUp()) sendTo([this.user], { kind, wire: this.id, ...rest });
  }

  /** @param {string} text */
  send(text) {
    if (!this.#opened || !wires.has(this)) return;
    for (let start = 0; start < text.length; start += PART_LENGTH) {
      const end = start + PART_LENGTH;
      this.#emit("part", { n: this.#sent++, text: text.slice(start, end), more: end < text.length });
    }
  }

  close() {
    clearTimeout(this.#timer);
    if (wires.delete(this)) this.#emit("close");
  }

  lose() {
    if (!wires.has(this)) return;
    this.close();
    this.handlers.closed();
  }

  /** A service that has just logged in knows no older wire, and may have missed our `open`. */
  serviceArrived() {
    clearTimeout(this.#timer);
    if (this.#opened) this.lose();
    else this.#emit("open");
  }

  /** @param {any} frame */
  receive(frame) {
    if (frame.kind === "opened" && !this.#opened) {
      clearTimeout(this.#timer);
      this.#opened = true;
      this.handlers.opened();
    } else if (frame.kind === "close") {
      this.barred = BARRED.find((why) => why === frame.why);
      this.lose();
    } else if (frame.kind === "part") {
      const next = this.#opened && frame.n === this.#received++ && typeof frame.text === "string";
      if (!next || this.#text.length > MESSAGE_LENGTH) return this.lose();
      const text = this.#text + frame.text;
      this.#text = frame.more ? text : "";
      if (!frame.more) this.handlers.received(text);
    }
  }
}

export function startHosted() {
  onSocket((frame, sender) => {
    if (sender !== setting("serviceUser") || !serviceUser(sender)) return;
    for (const wire of [...wires].filter(({ user }) => user === sender)) {
      if (frame?.kind === "up") wire.serviceArrived();
      else if (frame?.wire === wire.id) wire.receive(frame);
    }
    if (frame?.kind === "up") serviceArrived.emit();
  });
  onDeparture((user) => {
    for (const wire of [...wires]) if (!user || user === wire.user) wire.lose();
  });
  // Foundry tells the service when a user leaves, but not when one of their tabs does.
  window.addEventListener("pagehide", () => [...wires].forEach((wire) => wire.lose()));
}

/** @param {string} user @returns {Transport} */
export function hosted(user) {
  /** @type {HostedWire | undefined} */
  let wire;
  return {
    key: `user:${user}`,
    open: (handlers) => (wire = new HostedWire(user, handlers)),
    /** @returns {Phrase} */
    whyDown() {
      const name = serviceUser(user)?.name;
      if (name === undefined) return { key: "cause.no_user", args: {} };
      if (!socketIsUp()) return { key: "cause.no_foundry", args: {} };
      const address = location.origin + location.pathname;
      return { key: `cause.${wire?.barred ?? "not_connected"}`, args: { name, address } };
    },
  };
}
