// Which GM tab hosts. The last claim that Foundry stored wins, and a tab claims when nobody answers for it.
// A claim that was not needed costs a few seconds and loses nothing (docs/reference/built-in.md).
import { setSetting, setting } from "../../foundry/settings.mjs";
import { Signal } from "../../foundry/signal.mjs";
import { dropRepeats, hasRuntime } from "../../foundry/storage.mjs";
import { onlineGMs } from "../../foundry/table.mjs";
import { me } from "../../foundry/world.mjs";
import { Refusal } from "../../language/refusal.mjs";
import { Hosting } from "./hosting.mjs";
import { tell } from "./messages.mjs";
import { Runtime } from "./runtime.mjs";
import { nextTerm, savedTerm } from "./saves.mjs";

/** @import { Frame } from "../framed-wire.mjs" */

const ANSWER_MS = 2_000;
// Python that stops is started again, unless it keeps stopping.
const RESTARTS = { most: 3, perMs: 60_000 };

const onRecord = () => /** @type {Fof.Claim} */ (setting("host"));

class Election {
  /** The claim of the tab that is known to be serving, which may be this one. @type {Fof.Claim | null} */
  host = null;
  /** @type {Hosting | null} */
  hosting = null;
  /** Why this tab cannot host. It stays out until the GM tries again. @type {Refusal | null} */
  problem = null;

  changed = new Signal();
  /** What this tab's Python has for a user. @type {Signal<[string, Frame]>} */
  released = new Signal();

  #standing = false;
  #claiming = false;
  /** Counts the searches, so that one that has been overtaken can tell. */
  #search = 0;
  /** Python, while it is not yet hosting. @type {Runtime | null} */
  #spare = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {number[]} */
  #stops = [];

  /** A host that cannot save lets another tab try. */
  get answers() {
    return Boolean(this.hosting?.started && !this.hosting.failures);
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
    this.#follow(null);
  }

  tryAgain() {
    if (!this.problem) return;
    this.problem = null;
    this.#stops = [];
    if (!this.host) this.#look();
    this.changed.emit();
  }

  recordChanged() {
    if (this.#claiming || onRecord().id === this.host?.id) return;
    this.#resign();
    this.#follow(null);
    this.#look();
  }

  /** The host has been slow to reply. */
  doubt() {
    if (this.host && !this.hosting && this.#timer === undefined) this.#look();
  }

  /** @param {string} user Foundry's word for who said so. @param {unknown} id The claim that is being served. */
  heardHost(user, id) {
    const claim = onRecord();
    if (!this.#standing || this.#claiming || this.hosting || claim.user !== user || claim.id !== id) return;
    this.#endSearch();
    this.#follow(claim);
  }

  /** @param {string} user @param {unknown} [id] The claim that was given up, unless all of the user's tabs have gone. */
  heardLeave(user, id = onRecord().id) {
    const claim = onRecord();
    if (!this.hosting && claim.user === user && claim.id === id) this.#look({ gone: true });
  }

  #look({ gone = false } = {}) {
    if (!this.#standing || this.#claiming) return;
    const search = ++this.#search;
    const { user, id } = onRecord();
    clearTimeout(this.#timer);
    if (gone || !onlineGMs().includes(user)) return void this.#takeOver(search);
    tell([user], { kind: "ask_host", claim: id });
    this.#timer = setTimeout(() => this.#takeOver(search), ANSWER_MS);
    // Most likely it was this page, before a reload.
    if (user === me().id && !this.host && !this.problem && hasRuntime()) this.#spare ??= new Runtime();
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
    this.#follow(null);
    if (this.problem) return;
    if (!hasRuntime()) return this.#giveUp(Refusal.because("down", "built_in.no_runtime"));
    const runtime = (this.#spare ??= new Runtime());
    await runtime.ready;
    if (search !== this.#search) return;
    if (runtime.problem) return this.#giveUp(runtime.problem);

    const claim = { user: me().id, id: foundry.utils.randomID(), term: nextTerm() };
    this.#claiming = true;
    const stored = await setSetting("host", claim).then(
      () => dropRepeats("host").then(() => true),
      () => false,
    );
    if (search !== this.#search) return;
    this.#claiming = false;
    if (!stored) this.#giveUp(Refusal.because("down", "built_in.cannot_host"));
    else if (onRecord().id !== claim.id) this.#look();
    // The claim was so long on its way that others have hosted meanwhile.
    else if (savedTerm() > claim.term) this.#look({ gone: true });
    else this.#serve(runtime, claim);
  }

  /** @param {Runtime} runtime @param {Fof.Claim} claim */
  #serve(runtime, claim) {
    this.#spare = null;
    this.#endSearch();
    runtime.onFailure = (problem) => this.#stopped(problem);
    this.hosting = new Hosting(runtime, claim, {
      deliver: (user, frame) => this.released.emit([user, frame]),
      changed: () => {
        this.host = claim;
        if (this.answers) tell(onlineGMs(), { kind: "hosting", claim: claim.id });
        this.changed.emit();
      },
    });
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
    if (!this.hosting) return;
    this.hosting.stop();
    this.hosting = null;
    if (this.host) tell(onlineGMs(), { kind: "host_left", claim: this.host.id });
  }

  /** @param {Fof.Claim | null} host */
  #follow(host) {
    if (host && host.id === this.host?.id) return;
    this.host = host;
    this.changed.emit();
  }
}

export const election = new Election();
