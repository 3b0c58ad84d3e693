// This tab as the host: it feeds Python the GM tabs' frames, saves what Python stores, and hands out the replies.
import { setSetting, setting } from "../../foundry/settings.mjs";
import { allGMs } from "../../foundry/table.mjs";
import { Journal } from "../../history/journal.mjs";
import { BackOff } from "../back-off.mjs";

/** @import { Unreadable } from "../../history/archive.mjs" */
/** @import { Save } from "../../history/journal.mjs" */
/** @import { Frame } from "../framed-wire.mjs" */
/** @import { News, Runtime } from "./runtime.mjs" */

export class Host {
  /** Python has the history's labels. */
  started = false;
  /** @type {Unreadable} */
  unreadable = { locked: 0, damaged: 0 };

  #runtime;
  #outlets;
  #retry = new BackOff({ first: 500, longest: 15_000 });
  #stop = new AbortController();
  /** @type {Journal | undefined} */
  #journal;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Records that opened, but that Python could not read. */
  #rejected = 0;

  /**
   * This tab's claim must be on record, so that every save that an earlier host has shown is stored.
   * @param {Runtime} runtime
   * @param {{changed: () => void, deliver: (user: string, frame: Frame) => void}} outlets
   */
  constructor(runtime, outlets) {
    this.#runtime = runtime;
    this.#outlets = outlets;
    runtime.onNews = (news) => this.#hear(news);
    this.#inTurn(async () => {
      const { journal, labels, commands } = await Journal.takeOver(this.#stop.signal);
      this.#journal = journal;
      runtime.post({ kind: "start", labels, commands, users: allGMs() });
    });
  }

  /** How many times in a row Foundry has refused to store or read the history. */
  get failures() {
    return this.#retry.failures;
  }

  /** @param {string} user Foundry's word for who sent it. @param {unknown} frame */
  receive(user, frame) {
    this.#runtime.post({ kind: "frame", user, frame });
  }

  usersChanged() {
    this.#runtime.post({ kind: "gms", users: allGMs() });
  }

  /** @param {string} user */
  userLeft(user) {
    this.#runtime.post({ kind: "left", user });
  }

  stop() {
    this.#stop.abort();
    this.#runtime.stop();
  }

  /** @param {News} news */
  #hear({ event, save, fetch = [], frames = [], damaged = 0 }) {
    this.#rejected += damaged;
    if (event === "start") this.started = true;
    if (this.#countUnreadable() || event === "start") this.#outlets.changed();
    if (save) this.#inTurn(() => this.#save(save));
    if (fetch.length) this.#inTurn(() => this.#fetch(fetch));
    if (save || fetch.length) this.#inTurn(async () => (this.#journal = await this.#journal?.tend()));
    for (const [user, frame] of frames) this.#outlets.deliver(user, frame);
  }

  /** @returns {boolean} Whether more has been found. */
  #countUnreadable() {
    const [known, found] = [this.unreadable, this.#journal?.archive.unreadable ?? this.unreadable];
    this.unreadable = {
      locked: found.locked,
      damaged: Math.max(known.damaged, found.damaged + this.#rejected),
    };
    return this.unreadable.locked > known.locked || this.unreadable.damaged > known.damaged;
  }

  /**
   * Foundry tells of a successor's claim before it confirms any later write. This host has stopped by then,
   * so nothing that the successor did not read is ever shown.
   * @param {Save} save
   */
  async #save(save) {
    if (!setting("savedHere")) await setSetting("savedHere", true);
    await this.#journal?.save(save);
    this.#answer({ kind: "saved" });
  }

  /** @param {string[]} combats */
  async #fetch(combats) {
    const records = await this.#journal?.archive.fetch(
      ({ kind, combat }) => kind !== "command" && combats.includes(combat),
    );
    this.#answer({ kind: "fetched", records });
  }

  /** @param {{kind: string, records?: unknown}} event */
  #answer(event) {
    if (this.#journal?.archive.isInDoubt) this.#runtime.post({ kind: "deleted" });
    this.#runtime.post(event);
  }

  /** @param {() => Promise<unknown>} step */
  #inTurn(step) {
    this.#queue = this.#queue.then(() => this.#insist(step));
  }

  /** Tries until it works, or this host is stopped. @param {() => Promise<unknown>} step */
  async #insist(step) {
    const { signal } = this.#stop;
    while (!signal.aborted) {
      try {
        await step();
        break;
      } catch (error) {
        if (signal.aborted) return;
        if (!this.failures) console.warn(error);
        const wait = this.#retry.next();
        this.#outlets.changed();
        await new Promise((resolve) => setTimeout(resolve, wait));
      }
    }
    if (signal.aborted || !this.failures) return;
    this.#retry.reset();
    this.#outlets.changed();
  }
}
