// One connection, as numbered frames to a `Tunnel` in Python (docs/reference/protocol-hosted.md).

/** @import { Handlers, Wire } from "./transport.mjs" */
/** @typedef {{kind: string, wire: string, n?: number, text?: string, more?: boolean}} Frame */

const PART_LENGTH = 60_000;
const MESSAGE_LENGTH = 32 * 1024 * 1024;

/** @implements {Wire} */
export class FramedWire {
  id = foundry.utils.randomID();
  /** @type {"opening" | "open" | "closed"} */
  state = "opening";
  #handlers;
  #carry;
  #sent = 0;
  #received = 0;
  #text = "";

  /** @param {Handlers} handlers @param {(frame: Frame) => void} carry */
  constructor(handlers, carry) {
    this.#handlers = handlers;
    this.#carry = carry;
  }

  /** Asks to open the wire. The other end ignores a repeated request. */
  ask() {
    this.#carry({ kind: "open", wire: this.id });
  }

  /** @param {string} text */
  send(text) {
    if (this.state !== "open") return;
    for (let start = 0; start < text.length; start += PART_LENGTH) {
      const end = start + PART_LENGTH;
      const part = { n: this.#sent++, text: text.slice(start, end), more: end < text.length };
      this.#carry({ kind: "part", wire: this.id, ...part });
    }
  }

  close() {
    if (this.state === "closed") return;
    this.state = "closed";
    this.#carry({ kind: "close", wire: this.id });
  }

  lose() {
    if (this.state === "closed") return;
    this.close();
    this.#handlers.closed();
  }

  /** @param {Frame} frame */
  receive(frame) {
    if (frame.kind === "opened" && this.state === "opening") {
      this.state = "open";
      this.#handlers.opened();
    } else if (frame.kind === "close") this.lose();
    else if (frame.kind === "part") {
      const next = this.state === "open" && frame.n === this.#received++ && typeof frame.text === "string";
      if (!next || this.#text.length > MESSAGE_LENGTH) return this.lose();
      const text = this.#text + frame.text;
      this.#text = frame.more ? text : "";
      if (!frame.more) this.#handlers.received(text);
    }
  }
}
