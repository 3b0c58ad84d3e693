// The hosted link: frames on the module socket, to the user that the service logs in as (docs/reference/protocol-hosted.md).
import { setting } from "../foundry/settings.mjs";
import { Signal } from "../foundry/signal.mjs";
import { onDeparture, onSocket, otherUsers, sendTo, socketIsUp } from "../foundry/socket.mjs";
import { FramedWire } from "./framed-wire.mjs";

/** @import { Phrase } from "../../../schemas/outgoing" */
/** @import { Handlers, Transport } from "./transport.mjs" */

// The service is asked even if its user looks offline: Foundry may not show a user with no browser as active.
const ABSENT_MS = 2_500;
const BARRED = ["not_private", "unproven"];

/** The service has just logged in. */
export const serviceArrived = new Signal();

/** @type {Set<HostedWire>} */
const wires = new Set();

/** Returns undefined if that user has been deleted, or is now a GM. @param {string} id */
const serviceUser = (id) => otherUsers().find((user) => user.id === id);

class HostedWire extends FramedWire {
  /** The service's reason for refusing to use this link, if it gave one. @type {string | undefined} */
  barred;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {string} user @param {Handlers} handlers */
  constructor(user, handlers) {
    // While it is offline, socket.io queues frames for its next connection, whose privacy has not been tested.
    super(handlers, (frame) => {
      if (socketIsUp()) sendTo([user], frame);
    });
    this.user = user;
    wires.add(this);
    const service = serviceUser(user);
    if (!service || !socketIsUp()) queueMicrotask(() => this.lose());
    else if (!service.online) this.#timer = setTimeout(() => this.lose(), ABSENT_MS);
    if (service) this.ask();
  }

  /** @override */
  close() {
    clearTimeout(this.#timer);
    wires.delete(this);
    super.close();
  }

  /** A service that has just logged in knows no older wire, and may have missed our `open`. */
  serviceArrived() {
    clearTimeout(this.#timer);
    if (this.state === "open") this.lose();
    else this.ask();
  }

  /** @override @param {any} frame */
  receive(frame) {
    if (frame.kind === "opened") clearTimeout(this.#timer);
    if (frame.kind === "close") this.barred = BARRED.find((why) => why === frame.why);
    super.receive(frame);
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
