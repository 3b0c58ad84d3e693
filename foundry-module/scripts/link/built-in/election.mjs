// Which GM tab hosts. The last claim that Foundry stored wins, and a tab claims when nobody answers for it.
// A claim that was not needed costs a few seconds and loses nothing (docs/reference/built-in.md).
import { setSetting, setting } from "../../foundry/settings.mjs";
import { Signal } from "../../foundry/signal.mjs";
import { dropRepeats, hasRuntime } from "../../foundry/storage.mjs";
import { onlineGMs } from "../../foundry/table.mjs";
import { me } from "../../foundry/world.mjs";
import { Refusal } from "../../language/refusal.mjs";
import { Host } from "./host.mjs";
import { ensureKey } from "./keys.mjs";
import { ownTab, tell } from "./messages.mjs";
import { Runtime } from "./runtime.mjs";

/** @import { Unreadable } from "../../history/archive.mjs" */
/** @import { Frame } from "../framed-wire.mjs" */

const ANSWER_MS = 2_000;
// Python that stops is started again, unless it keeps stopping. Each hang takes 15 s to notice, and then a start.
const RESTARTS = { most: 3, perMs: 300_000 };
// A tab that could not save leaves the next one that cannot to keep trying, or the two would take turns for ever.
const YIELD_MS = 300_000;

const onRecord = () => /** @type {Fof.Claim} */ (setting("host"));

class Election {
  /** The claim of the tab that is known to be serving, which may be this one. @type {Fof.Claim | null} */
  host = null;
  /** @type {Host | null} */
  hosting = null;
  /** Why this tab cannot host. It stays out until the GM tries again. @type {Refusal | null} */
  problem = null;
  /** Another tab hosts but cannot save, and this one has already tried. */
  isYielding = false;

  /** What the host cannot open of the history. @type {Unreadable} */
  unreadable = { locked: 0, damaged: 0 };

  changed = new Signal();
  /** What this tab's Python has for a user. @type {Signal<[string, Frame]>} */
  released = new Signal();

  #standing = false;
  #claiming = false;
  /** The id of the claim for which this tab hosts. @type {string | null} */
  #served = null;
  /** Counts the searches, so that one that has been overtaken can tell. */
  #search = 0;
  /** Python, while it is not yet hosting. @type {Runtime | null} */
  #spare = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {number[]} */
  #stops = [];
  /** When this tab was last replaced while it could not save. */
  #failedAt = 0;

  /** Tells these GMs that this tab hosts. @param {string[]} users */
  announce(users) {
    if (!this.hosting) return;
    const { started, unreadable, failures } = this.hosting;
    const claim = onRecord().id;
    if (failures) return tell(users, { kind: "host_failing", claim });
    tell(users, started ? { kind: "hosting", claim, unreadable } : { kind: "host_starting", claim });
  }

  join() {
    if (this.#standing) return;
    this.#standing = true;
    this.problem = null;
    this.#look();
  }

  leave() {
    this.#standing = this.#claiming = false;
    this.#endSearch();
    this.#resign();
    this.#loseHost();
  }

  tryAgain() {
    this.#failedAt = 0;
    if (!this.problem) return;
    this.problem = null;
    this.#stops = [];
    if (!this.host) this.#look();
    this.changed.emit();
  }

  recordChanged() {
    if (this.#claiming || onRecord().id === (this.#served ?? this.host?.id)) return;
    this.#resign();
    this.#loseHost();
    this.#look();
  }

  /** The host reads the history again, since the new key may open more of it. */
  keyFound() {
    if (!this.hosting || (this.hosting.started && !this.hosting.unreadable.locked)) return;
    this.#resign();
    this.#look({ gone: true });
  }

  /** The host has been slow to reply. */
  doubt() {
    if (this.host && !this.hosting && this.#timer === undefined) this.#look();
  }

  /** @param {string} user Foundry's word for who said so. @param {unknown} id The claim that is being served. @param {Unreadable} unreadable */
  heardHost(user, id, unreadable) {
    if (!this.#awaits(user, id)) return;
    this.#endSearch();
    [this.host, this.unreadable, this.isYielding] = [onRecord(), unreadable, false];
    this.changed.emit();
  }

  /** The host is still reading the history, so it is given more time. @param {string} user @param {unknown} id */
  heardStarting(user, id) {
    if (!this.#awaits(user, id)) return;
    this.#endSearch();
    this.#timer = setTimeout(() => this.#look(), ANSWER_MS);
  }

  /** Unless this tab has failed too, that is no answer, and so it takes over. @param {string} user @param {unknown} id */
  heardFailing(user, id) {
    if (!this.#awaits(user, id) || Date.now() - this.#failedAt > YIELD_MS) return;
    this.heardStarting(user, id);
    [this.host, this.isYielding] = [null, true];
    this.changed.emit();
  }

  /** @param {string} user @param {unknown} id */
  #awaits(user, id) {
    return (
      this.#standing && !this.#claiming && !this.hosting && onRecord().user === user && onRecord().id === id
    );
  }

  /** @param {string} user @param {unknown} [id] The claim that was given up, unless all of the user's tabs have gone. */
  heardLeave(user, id = onRecord().id) {
    const claim = onRecord();
    if (!this.hosting && claim.user === user && claim.id === id) this.#look({ gone: true });
  }

  #look({ gone = false } = {}) {
    if (!this.#standing || this.#claiming) return;
    const search = ++this.#search;
    const { user } = onRecord();
    clearTimeout(this.#timer);
    if (gone || !onlineGMs().includes(user)) return void this.#takeOver(search);
    tell([user], { kind: "ask_host" });
    this.#timer = setTimeout(() => this.#takeOver(search), ANSWER_MS);
    // Most likely it was this page, before a reload.
    const wasOurs = user === me().id && !this.host && !this.isYielding;
    if (wasOurs && !this.problem && hasRuntime()) this.#spare ??= new Runtime();
  }

  #endSearch() {
    this.#search++;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#spare?.stop();
    this.#spare = null;
  }

  /** @param {number} search */
  async #takeOver(search) {
    this.#loseHost();
    if (this.problem) return;
    if (!hasRuntime()) return this.#giveUp(Refusal.because("down", "built_in.no_runtime"));
    const runtime = (this.#spare ??= new Runtime());
    const [, keys] = await Promise.allSettled([runtime.ready, ensureKey()]);
    if (search !== this.#search) return;
    if (runtime.problem) return this.#giveUp(runtime.problem);
    if (keys.status === "rejected") return this.#giveUp(Refusal.because("down", "built_in.cannot_load"));

    const claim = { user: me().id, id: foundry.utils.randomID(), tab: ownTab() };
    this.#claiming = true;
    const stored = await setSetting("host", claim).then(
      () => dropRepeats("host").then(() => true),
      () => false,
    );
    if (search !== this.#search) return;
    this.#claiming = false;
    if (!stored) this.#giveUp(Refusal.because("down", "built_in.cannot_host"));
    else if (onRecord().id !== claim.id) this.#look();
    else this.#serve(runtime, claim);
  }

  /** @param {Runtime} runtime @param {Fof.Claim} claim */
  #serve(runtime, claim) {
    this.#spare = null;
    this.#endSearch();
    runtime.onFailure = (problem) => this.#stopped(problem);
    this.#served = claim.id;
    const hosting = new Host(runtime, {
      deliver: (user, frame) => this.released.emit([user, frame]),
      changed: () => {
        [this.host, this.unreadable] = [hosting.started ? claim : null, hosting.unreadable];
        this.announce(onlineGMs());
        this.changed.emit();
      },
    });
    this.hosting = hosting;
  }

  /** @param {Refusal} problem */
  #stopped(problem) {
    const unreadable = !this.hosting?.started;
    this.#resign();
    this.#stops = [...this.#stops.filter((time) => Date.now() - time < RESTARTS.perMs), Date.now()];
    if (unreadable || this.#stops.length > RESTARTS.most) this.problem = problem;
    this.#look({ gone: true });
  }

  /** @param {Refusal} problem */
  #giveUp(problem) {
    this.#endSearch();
    this.problem = problem;
    this.changed.emit();
  }

  #resign() {
    if (this.hosting?.failures) this.#failedAt = Date.now();
    this.hosting?.stop();
    if (this.#served) tell(onlineGMs(), { kind: "host_left", claim: this.#served });
    this.hosting = this.#served = null;
  }

  #loseHost() {
    [this.host, this.isYielding] = [null, false];
    this.changed.emit();
  }
}

export const election = new Election();
