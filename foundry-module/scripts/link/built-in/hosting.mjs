// This tab as the host: it feeds Python the GM tabs' frames, saves what Python stores, and hands out the replies.
import { setting } from "../../foundry/settings.mjs";
import { Signal } from "../../foundry/signal.mjs";
import { allGMs } from "../../foundry/table.mjs";
import { bankOf, readSaves, save } from "./saves.mjs";

/** @import { Frame } from "../framed-wire.mjs" */
/** @import { News, Offer, Runtime, Write } from "./runtime.mjs" */

const RETRY_MS = { first: 500, longest: 15_000 };

/** Old retreats that there is no room for, and how to drop them. @type {Signal<{offer: Offer, drop: () => void}>} */
export const surplusOffered = new Signal();

export class Hosting {
  /** Python has read the history. */
  started = false;
  /** How many times in a row a save has failed. */
  failures = 0;

  #runtime;
  #claim;
  #outlets;
  #stopped = false;
  #hasSaved = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Runtime} runtime
   * @param {Fof.Claim} claim It is on record, so every save that an earlier host has shown is here.
   * @param {{changed: () => void, deliver: (user: string, frame: Frame) => void}} outlets
   */
  constructor(runtime, claim, outlets) {
    this.#runtime = runtime;
    this.#claim = claim;
    this.#outlets = outlets;
    runtime.onNews = (news) => this.#hear(news);
    runtime.post({ kind: "start", saves: readSaves(), users: allGMs() });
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

  /** A write from two hosts ago lands in this host's bank, and is written over. @param {keyof Fof.Settings} key */
  settingChanged(key) {
    const { whole, changes } = bankOf(this.#claim.term);
    if (this.#hasSaved && (key === whole || key === changes) && setting(key).by !== this.#claim.id)
      this.#runtime.post({ kind: "overwritten" });
  }

  stop() {
    this.#stopped = true;
    clearTimeout(this.#timer);
    this.#runtime.stop();
  }

  /** @param {News} news */
  #hear({ started, write, frames = [], offer }) {
    if (started) {
      this.started = true;
      this.#outlets.changed();
    }
    if (write) this.#save(write);
    for (const [user, frame] of frames) this.#outlets.deliver(user, frame);
    if (offer) surplusOffered.emit({ offer, drop: () => this.#runtime.post({ kind: "drop" }) });
  }

  /**
   * Foundry tells of a successor's claim before it confirms any later write. This is stopped by then, so
   * nothing that the successor did not read is ever shown.
   * @param {Write} write
   */
  async #save(write) {
    this.#hasSaved = true;
    const saved = await save(this.#claim, write).then(
      () => true,
      () => false,
    );
    if (this.#stopped) return;
    const wait = Math.min(RETRY_MS.first * 2 ** this.failures, RETRY_MS.longest);
    const wasFailing = this.failures > 0;
    this.failures = saved ? 0 : this.failures + 1;
    if (saved) this.#runtime.post({ kind: "saved" });
    else this.#timer = setTimeout(() => this.#save(write), wait);
    if (wasFailing === saved) this.#outlets.changed();
  }
}
