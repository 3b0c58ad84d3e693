// This GM tab's connection to Python, built in or in the service: hello, reconnection, and requests that survive one.
import { orElse } from "../foundry/bounds.mjs";
import { within } from "../foundry/promises.mjs";
import { Signal } from "../foundry/signal.mjs";
import { myName } from "../foundry/table.mjs";
import { me, moduleVersion, worldIdentity } from "../foundry/world.mjs";
import { Refusal } from "../language/refusal.mjs";
import { BackOff } from "./back-off.mjs";
import { isCopy, keepToken, tokenFor, worldId } from "./identity.mjs";
import { pendingMove, runsBuiltIn } from "./place.mjs";
import { chosenTransport } from "./transport.mjs";

/** @import { Incoming } from "../../../schemas/incoming" */
/** @import { Outgoing, Phrase } from "../../../schemas/outgoing" */
/** @import { Transport, Wire } from "./transport.mjs" */

const PROTOCOL = 3;
const MESSAGE_BYTES = 4 * 1024 * 1024;
const GREETING_MS = 10_000;
const SILENCE_MS = 45_000; // three of the service's beats
const REQUEST_MS = 60_000; // a click should outlive a restart, but not fire long after the GM has moved on
const REFUSALS = ["not_paired", "bad_code", "world_taken", "module_too_new"];

/** @typedef {"unpaired" | "copy" | "connecting" | "starting" | "moving" | "linked" | "down" | "refused"} State */
/**
 * @typedef {object} Request
 * @property {() => Incoming} build
 * @property {(reply: Outgoing | Refusal) => void} settle
 * @property {Incoming} [sent] The message, while it awaits an answer on the present connection.
 * @property {boolean} [suspect] A host has been lost before answering it.
 */

/** Another program at that address might send anything. @param {string} text @returns {Outgoing | null} */
const parse = (text) => orElse(() => JSON.parse(text), null);

/** @param {string | undefined} secret A pairing code, or a token. @returns {{state: State, problem: Refusal} | null} */
function unpaired(secret) {
  if (isCopy()) return { state: "copy", problem: Refusal.because("copy", "link.copy") };
  return secret ? null : { state: "unpaired", problem: Refusal.because("not_paired", "link.unpaired") };
}

class Link {
  /** @type {State} */
  state = "unpaired";
  /** Why it is not linked. @type {Refusal | null} */
  problem = null;
  tab = foundry.utils.randomID();

  changed = new Signal();
  /** Fires on each welcome, before waiting requests are sent again. */
  welcomed = new Signal();
  /** @type {Signal<Outgoing>} */
  received = new Signal();

  /** @type {Wire | null} */
  #wire = null;
  /** @type {Map<string, Request>} */
  #requests = new Map();
  #backOff = new BackOff({ first: 250, longest: 10_000 });
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  get linked() {
    return this.state === "linked";
  }

  /** Whether the other end has welcomed this tab. The tab may still be waiting for the history to move. */
  get accepted() {
    return this.linked || this.state === "moving";
  }

  /** Whether this browser holds a token that the chosen service has not turned down. */
  get paired() {
    const needsCode = this.state === "refused" && this.problem?.code !== "module_too_new";
    return this.accepted || runsBuiltIn() || (!needsCode && Boolean(tokenFor(chosenTransport().key)));
  }

  /** Drops any connection, and starts afresh with today's settings. @param {string} [code] A pairing code. */
  start(code) {
    this.#backOff.reset();
    this.#hangUp();
    this.#connect(code);
    if (this.#wire && !runsBuiltIn()) this.#become("connecting");
  }

  /** Connects at once, if the link was waiting to try again. */
  retry() {
    if (!this.#wire) this.#connect();
  }

  /** Resolves once the attempt under way has ended, either way. @returns {Promise<void>} */
  settled() {
    if (this.accepted || !(this.#wire || this.state === "starting")) return Promise.resolve();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {string} [code] */
  #connect(code) {
    const transport = chosenTransport();
    const token = code ? undefined : tokenFor(transport.key);
    const obstacle = transport.obstacle ? transport.obstacle() : unpaired(code ?? token);
    if (obstacle) return this.#become(obstacle.state, obstacle.problem);

    /** @type {Refusal | null} */
    let refusal = null;
    const lost = () => {
      if (this.#wire !== wire) return;
      if (transport.world && !refusal) this.#dropSuspectRequests();
      this.#hangUp();
      const refused = refusal && REFUSALS.includes(refusal.code);
      const wait = this.#backOff.next();
      // A service of another version is tried again, since the GM may be about to update it.
      if (!code && refusal?.code !== "not_paired") this.#after(wait, () => this.#connect());
      else if (code && tokenFor(transport.key)) this.#after(this.#backOff.longest, () => this.#connect());
      if (transport.world && !refusal) return this.#become("starting");
      this.#become(refused ? "refused" : "down", refusal ?? new Refusal("down", transport.whyDown()));
    };
    const wire = transport.open({
      opened: () => this.#wire === wire && wire.send(JSON.stringify(this.#hello(transport, token, code))),
      closed: lost,
      received: (text) => {
        if (this.#wire !== wire) return;
        // Each message restarts the timer. A hidden tab would delay a timer that restarts itself by up to a
        // minute.
        this.#after(SILENCE_MS, lost);
        const message = parse(text);
        if (!message) return lost();
        if (message.type === "error" && (!this.accepted || REFUSALS.includes(message.code))) {
          refusal = new Refusal(message.code, message.reason);
          return lost();
        }
        if (this.accepted) return this.#receive(message);
        if (message.type !== "welcome") return lost();
        code = undefined;
        this.#welcome(transport, message.token);
      },
    });
    this.#wire = wire;
    this.#after(GREETING_MS, lost);
    if (transport.world) this.#become("starting");
  }

  /** @param {Transport} transport @param {string | undefined} token @param {string | undefined} code @returns {Incoming} */
  #hello(transport, token, code) {
    const agent = navigator.userAgent;
    const browser = ["Electron", "Edg", "Firefox", "Chrome", "Safari"].find((name) => agent.includes(name));
    return {
      type: "hello",
      protocol: PROTOCOL,
      version: runsBuiltIn() ? undefined : moduleVersion(),
      world: transport.world ?? worldId() ?? "",
      title: worldIdentity().title,
      tab: this.tab,
      user: me().id,
      browser: `${[...myName()].slice(0, 60).join("")}, ${browser ?? "?"}, ${location.host.slice(0, 100)}`,
      token,
      code,
    };
  }

  /** @param {Transport} transport @param {string | null} token */
  #welcome(transport, token) {
    if (token) keepToken(transport.key, token);
    this.#backOff.reset();
    if (pendingMove()) return this.#become("moving");
    this.state = "linked";
    const waiting = [...this.#requests.values()];
    this.welcomed.emit();
    for (const request of waiting) this.#sendRequest(request);
    this.#become("linked");
  }

  /** @param {Outgoing} message */
  #receive(message) {
    if (message.type === "beat") return this.#write({ type: "beat" });
    const request = message.type !== "command" && "id" in message && this.#requests.get(message.id ?? "");
    if (!request) return this.received.emit(message);
    request.settle(message.type === "error" ? new Refusal(message.code, message.reason) : message);
  }

  /**
   * The built-in host has gone, and a request that it had not answered may be why. House rules from a file or a
   * form can hold anything, so they go to no other host. Any other request is sent once more, since a host
   * usually goes because its tab was closed.
   */
  #dropSuspectRequests() {
    for (const request of this.#requests.values()) {
      const { sent, suspect } = request;
      if (!sent) continue;
      request.suspect = true;
      if (suspect || (sent.type === "try_rules" && (sent.file || sent.form)))
        request.settle(Refusal.because("internal", "link.request_dropped"));
    }
  }

  /** @param {number} wait @param {() => void} then */
  #after(wait, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, wait);
  }

  #hangUp() {
    const wire = this.#wire;
    this.#wire = null;
    for (const request of this.#requests.values()) request.sent = undefined;
    clearTimeout(this.#timer);
    wire?.close();
  }

  /** @param {State} state @param {Refusal | null} [problem] */
  #become(state, problem = null) {
    Object.assign(this, { state, problem });
    this.changed.emit();
    if (state !== "connecting" && state !== "starting")
      for (const resolve of this.#waiting.splice(0)) resolve();
  }

  /** @param {Incoming} message @returns {boolean} False if there is no link. Throws a Refusal if it is too large. */
  send(message) {
    if (!this.linked || !this.#wire) return false;
    this.#write(message);
    return true;
  }

  /** @param {Incoming} message */
  sendWhileMoving(message) {
    if (this.state === "moving") this.#write(message);
  }

  /** @param {Refusal} problem Why the move has not been made. */
  holdMove(problem) {
    if (this.state === "moving") this.#become("moving", problem);
  }

  /** @param {Incoming} message */
  #write(message) {
    const text = JSON.stringify(message, (_, value) =>
      typeof value === "string" ? value.toWellFormed() : value,
    );
    if (text.length > MESSAGE_BYTES / 4 && new Blob([text]).size >= MESSAGE_BYTES) {
      throw Refusal.because("limit", "error.limit.message", { limit: MESSAGE_BYTES / 1024 });
    }
    this.#wire?.send(text);
  }

  /**
   * Sends now, and again after each reconnection, until it is answered. The service knows a repeat by its id.
   * @param {(id: string) => Incoming} build Called for each sending, so that what it carries is fresh.
   * @param {string} [id]
   * @returns {Promise<any>} The reply. It rejects with a Refusal.
   */
  request(build, id = foundry.utils.randomID()) {
    return new Promise((resolve, reject) => {
      if (this.#requests.has(id)) return reject(Refusal.because("already", "error.already"));
      const expiry = setTimeout(() => request.settle(Refusal.because("down", "link.no_answer")), REQUEST_MS);
      /** @type {Request} */
      const request = {
        build: () => build(id),
        settle: (reply) => {
          clearTimeout(expiry);
          this.#requests.delete(id);
          (reply instanceof Refusal ? reject : resolve)(reply);
        },
      };
      this.#requests.set(id, request);
      this.#sendRequest(request);
    });
  }

  /** The same, for what nobody asked for. A refusal gives undefined. @param {(id: string) => Incoming} build */
  requestQuietly(build) {
    return this.request(build).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
  }

  /** @param {Request} request */
  #sendRequest(request) {
    try {
      if (!this.linked) return;
      request.sent = request.build();
      this.send(request.sent);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      request.settle(error);
    }
  }
}

export const link = new Link();

/** Whether the service answers, without telling it anything. @returns {Promise<Phrase | null>} Null if it does. */
export async function probe() {
  const transport = chosenTransport();
  const { promise: isOpen, resolve } = Promise.withResolvers();
  const wire = transport.open({ opened: () => resolve(true), received() {}, closed: () => resolve(false) });
  const problem = (await within(GREETING_MS, isOpen)) ? null : transport.whyDown();
  wire.close();
  return problem;
}
