// The private look: who would fight, and Python's answer about them. All of it stays in this tab's memory.
import { MOST_CREATURES } from "../foundry/bounds.mjs";
import { entrantsOf, readEntrants, selectedTokens, usualParty } from "../foundry/entrants.mjs";
import { notify } from "../foundry/notices.mjs";
import { worldFacts } from "../foundry/settings.mjs";
import { Signal } from "../foundry/signal.mjs";
import { Refusal } from "../language/refusal.mjs";
import { say } from "../language/words.mjs";
import { link } from "../link/link.mjs";

/** @import { CreatureFacts, Ground, Unreadable } from "../../../schemas/incoming" */
/** @import { Look as Answer } from "../../../schemas/outgoing" */

/** @typedef {"party" | "foes"} Side */
/**
 * @typedef {object} Entry
 * @property {string} uuid
 * @property {Side} side
 * @property {number} count
 * @property {string} [selection] The selected token that brought it in.
 * @property {CreatureFacts | Unreadable} [creature] As last read.
 */

class Look {
  /** @type {Entry[]} */
  entries = [];
  /** Null follows the tokens' scene. @type {Ground | null} */
  ground = null;
  /** Who is down once the party is spent. Null leaves that to the rules. @type {string | null} */
  down = null;
  /** @type {Answer | null} */
  answer = null;
  /** Why there is no answer, if there should be one. */
  problem = "";
  changed = new Signal();

  #asked = "";
  /** Steps run in order, so that a slow compendium cannot bring back an older list. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** Makes a change, and then asks about the fight as it stands. @param {() => unknown} [change] */
  update(change) {
    const done = this.#queue.then(async () => {
      await change?.();
      await this.#ask();
      this.changed.emit();
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * Starts afresh. With no foes given or selected, those of the last look stay.
   * @param {{party?: string[], foes?: string[]}} given UUIDs.
   */
  async begin({ party, foes }) {
    [this.answer, this.problem, this.#asked] = [null, say("look.working"), ""];
    const hasFoes = Boolean(foes) || selectedTokens().some(({ friend }) => !friend);
    this.entries = hasFoes ? [] : this.entries.filter(({ side }) => side === "foes");
    if (hasFoes) Object.assign(this, { ground: null, down: null });
    if (!party) for (const entrant of await usualParty()) this.#enter({ ...entrant, side: "party" });
    for (const uuid of party ?? []) await this.add(uuid, "party");
    for (const uuid of foes ?? []) await this.add(uuid, "foes");
    if (!foes) await this.addSelection();
  }

  /** @param {string} uuid @param {Side} side @param {string} [selection] */
  async add(uuid, side, selection) {
    const { entrants, missing } = await entrantsOf(uuid);
    if (missing) notify("warn", say("look.missing", { count: missing }));
    for (const entrant of entrants) this.#enter({ ...entrant, side, selection });
  }

  /** One more of a monster raises its count. There is only one of a token or of a character. @param {Entry} entry */
  #enter(entry) {
    const known = this.entries.find(({ uuid, side }) => uuid === entry.uuid && side === entry.side);
    const isOnlyOne = entry.uuid.includes(".Token.") || (known?.creature && "level" in known.creature);
    if (!known) this.entries.push(entry);
    else if (!isOnlyOne) known.count = Math.min(known.count + entry.count, MOST_CREATURES);
  }

  /** The selected tokens that are not in it yet. A party member's token is that member. */
  get newlySelected() {
    const known = new Set(this.entries.flatMap(({ uuid, selection }) => [uuid, selection ?? uuid]));
    const party = new Set(this.entries.flatMap(({ uuid, side }) => (side === "party" ? uuid : [])));
    return selectedTokens().filter(({ uuid, base }) => !known.has(uuid) && !(base && party.has(base)));
  }

  async addSelection() {
    for (const { uuid, friend } of this.newlySelected) await this.add(uuid, friend ? "party" : "foes", uuid);
  }

  /** The foes follow the selection, until the GM has put in any other. Selecting no foe changes nothing. */
  async followSelection() {
    const isHandMade = this.entries.some(({ side, selection }) => side === "foes" && !selection);
    const tokens = selectedTokens();
    if (isHandMade || tokens.every(({ friend }) => friend)) return;
    const kept = new Set(tokens.map(({ uuid }) => uuid));
    this.entries = this.entries.filter(({ selection }) => !selection || kept.has(selection));
    await this.addSelection();
  }

  /** Alike tokens share one count. The first stands for any that are added. @param {Entry[]} alike @param {number} count */
  setCount(alike, count) {
    const wanted = Math.min(Math.max(Math.floor(count) || 0, 0), MOST_CREATURES);
    const [kept, dropped] = [alike.slice(0, wanted), alike.slice(wanted)];
    for (const entry of kept) entry.count = entry === kept[0] ? wanted - kept.length + 1 : 1;
    this.entries = this.entries.filter((entry) => !dropped.includes(entry));
  }

  /** @param {Side} side */
  #entrants(side) {
    return this.entries.flatMap(({ creature, count, side: own }) =>
      own === side && creature && !("cause" in creature) ? { creature, count } : [],
    );
  }

  /** An answer that is on screen stays until the next replaces it, so that the window does not flicker. */
  #showWork() {
    if (this.answer) return;
    this.problem = say("look.working");
    this.changed.emit();
  }

  async #ask() {
    const { creatures, stock, ground } = await readEntrants(this.entries.map(({ uuid }) => uuid));
    for (const [index, entry] of this.entries.entries()) entry.creature = creatures[index] ?? undefined;
    this.entries = this.entries.filter(({ creature }) => creature);
    const [party, foes] = [this.#entrants("party"), this.#entrants("foes")];
    const question = {
      world: worldFacts(),
      party,
      foes,
      ground: this.ground ?? ground,
      down: this.down,
      ...stock,
    };
    const text = JSON.stringify(question);
    if (text === this.#asked) return;
    let [answer, problem] = [null, ""];
    try {
      if (party.length && foes.length) {
        if (!link.linked) throw link.problem ?? Refusal.because("down", "built_in.progress");
        this.#showWork();
        answer = (await link.request((id) => ({ type: "ask_look", id, ...question }))).look;
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem = error.message;
    }
    Object.assign(this, { answer, problem });
    this.#asked = problem ? "" : text;
  }
}

export const look = new Look();
