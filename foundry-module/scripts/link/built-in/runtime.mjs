// The page's handle on the worker in which Python runs.
import { Refusal } from "../../language/refusal.mjs";

/** @import { Phrase } from "../../../../schemas/outgoing" */
/** @import { Save } from "../../history/journal.mjs" */
/** @import { Frame } from "../framed-wire.mjs" */

/**
 * @typedef {object} News
 * @property {string} [event] The kind of event that it answers. A `tick` comes from the worker's own clock.
 * @property {Phrase} [failed]
 * @property {Save | null} [save]
 * @property {string[]} [fetch] The combats whose records Python waits for.
 * @property {[string, Frame][]} [frames] Each with its user.
 * @property {number} [damaged] How many more records it could not read.
 */

// A worker that the browser kills says nothing. The slowest event, a plan for a large fight, takes far less.
const ANSWER_MS = 15_000;
const START_MS = 300_000; // the first start downloads Python, perhaps over a slow line

/** @param {unknown} cause */
const cannotRun = (cause) => Refusal.because("down", "built_in.cannot_run", { cause: String(cause) });

/** A worker's script must have the page's origin, and a host may serve modules from another. */
function spawn() {
  const script = `import ${JSON.stringify(new URL("./worker.mjs", import.meta.url).href)};`;
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return { url, worker: new Worker(url, { type: "module", name: "fight-or-flight" }) };
}

export class Runtime {
  /** Whether Python has started. It never rejects: `problem` says why not. @type {Promise<boolean>} */
  ready;
  /** @type {Refusal | null} */
  problem = null;
  /** @type {(news: News) => void} */
  onNews = () => {};
  /** @type {(problem: Refusal) => void} */
  onFailure = () => {};

  /** @type {{url: string, worker: Worker} | undefined} */
  #spawned;
  /** @type {(started: boolean) => void} */
  #settle = () => {};
  #unanswered = 1;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  constructor() {
    this.ready = new Promise((resolve) => (this.#settle = resolve));
    try {
      const { worker } = (this.#spawned = spawn());
      this.#watch(START_MS);
      worker.onmessage = ({ data }) => this.#receive(JSON.parse(data));
      worker.onerror = (event) => {
        event.preventDefault();
        this.#fail(
          event.message ? cannotRun(event.message) : Refusal.because("down", "built_in.cannot_load"),
        );
      };
    } catch (error) {
      this.#fail(cannotRun(error));
    }
  }

  /** @param {{kind: string} & Record<string, unknown>} event */
  post(event) {
    if (!this.#spawned) return;
    if (!this.#unanswered++) this.#watch();
    this.#spawned.worker.postMessage(JSON.stringify(event));
  }

  stop() {
    clearTimeout(this.#timer);
    this.#settle(false);
    if (!this.#spawned) return;
    this.#spawned.worker.terminate();
    URL.revokeObjectURL(this.#spawned.url);
    this.#spawned = undefined;
  }

  /** @param {News} news */
  #receive(news) {
    if (!this.#spawned) return;
    if (news.failed) return this.#fail(new Refusal("down", news.failed));
    clearTimeout(this.#timer);
    if (news.event !== "tick") this.#unanswered--;
    if (this.#unanswered) this.#watch();
    this.#settle(true);
    this.onNews(news);
  }

  #watch(ms = ANSWER_MS) {
    const silent = () => this.#fail(Refusal.because("down", "built_in.stopped"));
    this.#timer = setTimeout(silent, ms);
  }

  /** @param {Refusal} problem */
  #fail(problem) {
    this.problem = problem;
    this.stop();
    this.onFailure(problem);
  }
}
