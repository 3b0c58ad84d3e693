// foundry-vtt-types client/dice/roll and client/dice/terms: flat formulas of dice and numbers.
import { DialogV2 } from "../apps/dialog.mjs";
import { replaceData, simplify } from "./formula.mjs";
import { classes, CONFIG, game, v14 } from "./state.mjs";
import { notModelled, sternClass } from "./stern.mjs";
import { deepClone, escapeHTML } from "./utils.mjs";

/** Faces that tests have queued; once they run out the dice are random. */
export const queuedFaces = [];

class RollTerm {
  constructor({ options = {}, evaluated = false }) {
    this.options = options;
    this._evaluated = evaluated;
  }

  toJSON() {
    const { _evaluated, ...fields } = this;
    return deepClone({ class: this.constructor.name, evaluated: _evaluated, ...fields });
  }
}
sternClass(RollTerm);

class NumericTerm extends RollTerm {
  constructor(data) {
    super(data);
    this.number = Number(data.number);
  }

  get total() {
    return this.number;
  }
  get formula() {
    return String(this.number);
  }
}

class OperatorTerm extends RollTerm {
  constructor(data) {
    super({ ...data, evaluated: true });
    this.operator = data.operator;
  }

  get total() {
    return ` ${this.operator} `;
  }
  get formula() {
    return this.total;
  }
}

class Die extends RollTerm {
  constructor({ number = 1, faces = 6, modifiers = [], results = [], method, ...rest }) {
    super({ evaluated: results.length > 0, ...rest });
    Object.assign(this, { number, faces, modifiers, results, method });
  }

  get values() {
    return this.results.filter((r) => r.active).map((r) => r.result);
  }
  get total() {
    return this._evaluated ? this.values.reduce((a, b) => a + b, 0) : undefined;
  }
  get formula() {
    return `${this.number}d${this.faces}${this.modifiers.join("")}`;
  }
}

export const terms = { Die, NumericTerm, OperatorTerm, RollTerm };

function parse(formula) {
  const tokens = formula.replace(/\s/g, "").match(/(?:\[[^\]]*\]|[^-+*/])+|[-+*/]/g) ?? [];
  return tokens.map((token) => {
    const [, text, flavor] = token.match(/^(.*?)(?:\[(.*)\])?$/);
    const options = flavor ? { flavor } : {};
    if (/^[-+*/]$/.test(text)) return new OperatorTerm({ operator: text });
    if (/^[\d.]+$/.test(text)) return new NumericTerm({ number: text, options });
    const [, number, faces, keep] =
      text.match(/^(\d*)d(\d+)(k[hl]1?|adv|dis)?$/) ?? notModelled(`the dice term "${text}"`);
    return new Die({
      number: Number(number || 1),
      faces: Number(faces),
      modifiers: keep ? [keep] : [],
      options,
    });
  });
}

/** dnd5e writes advantage as `1d20adv`, which throws two dice (dnd5e module/dice/d20-die.mjs). */
const countOf = (die) => die.number * (/^(adv|dis)/.test(die.modifiers[0]) ? 2 : 1);

function land(die, faces) {
  die.results = faces.map((result) => ({ result, active: true }));
  if (!die.modifiers.length) return;
  const kept = faces.indexOf(/^(kl|dis)/.test(die.modifiers[0]) ? Math.min(...faces) : Math.max(...faces));
  for (const [index, result] of die.results.entries()) {
    if (index !== kept) Object.assign(result, { active: false, discarded: true });
  }
}

/** client/applications/dice/roll-resolver. Dice left blank, or a dismissed prompt, roll by themselves. */
async function askForFaces(die) {
  const input = (_, i) =>
    `<input type="number" name="${i}" min="1" max="${die.faces}" aria-label="Die ${i + 1}">`;
  const content = `<p>${die.formula}</p>${Array.from({ length: countOf(die) }, input).join("")}`;
  const options = {
    classes: ["roll-resolver"],
    window: { title: "Roll Resolution" },
    ok: { label: "Submit Rolls" },
  };
  return (await DialogV2.input({ ...options, content })) ?? {};
}

export class Roll {
  constructor(formula, data = {}, options = {}) {
    Object.assign(this, { data, options, terms: parse(replaceData(formula, data)), _evaluated: false });
    this._total = undefined;
  }

  static create(...args) {
    return new CONFIG.Dice.rolls[0](...args);
  }
  static fromJSON(json) {
    return this.fromData(JSON.parse(json));
  }

  static fromData(data) {
    const cls = CONFIG.Dice.rolls.find(({ name }) => name === data.class) ?? (data.class === "Roll" && Roll);
    if (!cls) throw new Error(`Unable to recreate ${data.class} instance from provided data`);
    const roll = new cls("0", {}, deepClone(data.options));
    roll.terms = data.terms.map((term) => new terms[term.class](deepClone(term)));
    return Object.assign(roll, { _evaluated: data.evaluated ?? true, _total: data.total });
  }

  static fromTerms(given, options = {}) {
    const states = new Set(
      given.filter((term) => !(term instanceof OperatorTerm)).map((term) => term._evaluated),
    );
    if (states.size > 1) throw new Error("Roll.fromTerms needs terms that are all evaluated, or none");
    const roll = Object.assign(new this("0", {}, options), { terms: given });
    return states.has(true) ? roll.#finish() : roll;
  }

  get formula() {
    return this.terms
      .map((term) => term.formula)
      .join("")
      .trim();
  }
  get result() {
    return this.terms
      .map((term) => term.total)
      .join("")
      .trim();
  }
  get dice() {
    return this.terms.filter((term) => term instanceof Die);
  }
  get total() {
    return this._total;
  }

  async evaluate({ minimize = false, maximize = false, allowInteractive = true } = {}) {
    if (this._evaluated) throw new Error("The Roll has already been evaluated and is now immutable");
    for (const die of this.dice.filter(({ _evaluated }) => !_evaluated)) {
      const manual = game.settings.get("core", "diceConfiguration")[`d${die.faces}`] === "manual";
      const typed = manual && allowInteractive && !minimize && !maximize ? await askForFaces(die) : {};
      const fixed = minimize ? 1 : maximize ? die.faces : null;
      const random = () => queuedFaces.shift() ?? 1 + Math.floor(Math.random() * die.faces);
      land(
        die,
        Array.from({ length: countOf(die) }, (_, index) => fixed ?? typed[index] ?? random()),
      );
    }
    return this.#finish();
  }

  evaluateSync() {
    if (this.dice.length) throw new Error("This Roll contains terms that cannot be synchronously evaluated");
    return this.#finish();
  }

  #finish() {
    for (const term of this.terms) term._evaluated = true;
    return Object.assign(this, { _evaluated: true, _total: simplify(this.result) });
  }

  toJSON() {
    const { options, formula, total, _evaluated: evaluated } = this;
    const json = this.terms.map((term) => term.toJSON());
    return { class: this.constructor.name, options, dice: [], formula, terms: json, total, evaluated };
  }

  async render({ isPrivate = false } = {}) {
    const [formula, total] = isPrivate ? ["???", "?"] : [escapeHTML(this.formula), this.total];
    return `<div class="dice-roll"><div class="dice-result"><div class="dice-formula">${formula}</div>
      <h4 class="dice-total">${total}</h4></div></div>`;
  }

  async toMessage(data = {}, { create = true, ...options } = {}) {
    if (!this._evaluated) await this.evaluate();
    // Each generation reads its own option only, so the wrong name turns a private roll public.
    const key = v14 ? "messageMode" : "rollMode";
    const mode = options[key] ?? game.settings.get("core", key);
    const message = { content: String(this.total), ...data, rolls: [this] };
    return create ? classes.ChatMessage.create(message, { [key]: mode }) : message;
  }
}
sternClass(Roll);
