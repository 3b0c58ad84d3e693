// Derived values (dnd5e module/data/actor/{character,npc}.mjs and templates/{common,creature,attributes}.mjs).
import { simplify } from "../core/formula.mjs";
import { SLOT_KEYS } from "./actor-data.mjs";
import { addMode } from "./changes.mjs";
import { isModern } from "./movement.mjs";
import { since } from "./version.mjs";

const sum = (values) => values.reduce((a, b) => a + b, 0);
const clamp = (value, most) => Math.max(0, Math.min(value, most));

/** dnd5e module/documents/actor/proficiency.mjs */
function proficiency(bonus, multiplier) {
  const flat = Math.floor(bonus * multiplier);
  return { multiplier, flat, term: String(flat), hasProficiency: multiplier > 0 };
}

/** The bonuses typed for one ability or skill, and for all of them. */
function typedBonus({ bonuses, rolls }, owner, kind, rollData) {
  const formulas = since("6")
    ? [(kind === "skill" ? owner : owner[kind]).roll.bonus, rolls.ability[kind].bonus]
    : [owner.bonuses[kind === "skill" ? "check" : kind], bonuses?.abilities[kind]];
  return sum(formulas.map((formula) => simplify(formula, rollData)));
}

/** From dnd5e 6, prepared totals include what conditions take off a roll. */
export const reductionInTotals = (actor) => (since("6") ? actor.conditionRollReduction : 0);

export const checkOf = (ability) =>
  since("6") ? ability.check : { bonus: ability.checkBonus, prof: ability.checkProf };

export function prepareAbilities(actor, rollData) {
  const { abilities, attributes } = actor.system;
  const jack = actor.flags.dnd5e?.jackOfAllTrades && !isModern();
  for (const ability of Object.values(abilities)) ability.mod = Math.floor((ability.value - 10) / 2);
  for (const [id, ability] of Object.entries(abilities)) {
    for (const [kind, multiplier] of Object.entries({ check: jack ? 0.5 : 0, save: ability.proficient })) {
      const prof = proficiency(attributes.prof ?? 0, multiplier);
      const bonus = typedBonus(actor.system, ability, kind, rollData);
      if (since("6")) Object.assign(ability[kind], { bonus, prof });
      else Object.assign(ability, { [`${kind}Bonus`]: bonus, [`${kind}Prof`]: prof });
      if (since("6") || kind === "save")
        ability[kind].value = ability.mod + prof.flat + bonus + reductionInTotals(actor);
    }
    if (actor.hasConditionEffect("abilityCheckDisadvantage")) addMode(ability.check.roll, -1);
    const pinned = id === "dex" && actor.hasConditionEffect("dexteritySaveDisadvantage");
    if (pinned || actor.hasConditionEffect("abilitySaveDisadvantage")) addMode(ability.save.roll, -1);
  }
}

export function prepareSkills(actor, rollData) {
  const { abilities, attributes, skills } = actor.system;
  for (const skill of Object.values(skills)) {
    const ability = abilities[skill.ability];
    skill.value = skill.proficient = Math.max(skill.value, actor.flags.dnd5e?.jackOfAllTrades ? 0.5 : 0);
    skill.prof = proficiency(attributes.prof, skill.value);
    skill.mod = ability?.mod ?? 0;
    skill.bonus = (ability ? checkOf(ability).bonus : 0) + typedBonus(actor.system, skill, "skill", rollData);
    skill.total = skill.mod + skill.bonus + skill.prof.flat + reductionInTotals(actor);
    skill.passive = 10 + skill.total;
  }
}

/** dnd5e module/documents/advancement/hit-points.mjs */
function classHitPoints({ system }, constitution) {
  const die = Number(system.hd.denomination.slice(1));
  const taken = Object.values(system.advancement).find(({ type }) => type === "HitPoints")?.value ?? {};
  const levels = Object.entries(taken).filter(([level]) => level <= system.levels);
  return sum(
    levels.map(([, choice]) =>
      Math.max(1, ({ max: die, avg: die / 2 + 1 }[choice] ?? choice) + constitution),
    ),
  );
}

export function prepareHitPoints(actor, rollData) {
  const { abilities, attributes, details } = actor.system;
  const { hp } = attributes;
  if (actor.type === "character" && hp.max === null) {
    const extra =
      simplify(hp.bonuses.level, rollData) * details.level + simplify(hp.bonuses.overall, rollData);
    hp.max = extra + sum(actor.itemTypes.class.map((item) => classHitPoints(item, abilities.con.mod)));
  }
  hp.max = Math.floor(hp.max * (actor.hasConditionEffect("halfHealth") ? 0.5 : 1));
  hp.effectiveMax = Math.max(0, hp.max + hp.tempmax);
  hp.value = Math.min(hp.value, hp.effectiveMax);
  hp.damage = hp.effectiveMax - hp.value;
  hp.pct = hp.effectiveMax ? clamp((100 * hp.value) / hp.effectiveMax, 100) : 0;
}

/** dnd5e module/documents/actor/hit-dice.mjs. Getters, so copying it by spreading or JSON loses them. */
export class HitDice {
  #classes;

  constructor(actor) {
    this.#classes = actor.itemTypes.class;
  }
  get classes() {
    return new Set(this.#classes);
  }
  get value() {
    return sum(this.#classes.map(({ system }) => system.hd.value));
  }
  get max() {
    return sum(this.#classes.map(({ system }) => system.hd.max));
  }
  get smallestAvailable() {
    return this.#available.at(0) ?? "d0";
  }
  get largestAvailable() {
    return this.#available.at(-1) ?? "d0";
  }

  get bySize() {
    const left = {};
    for (const {
      system: { hd },
    } of this.#classes)
      left[hd.denomination] = (left[hd.denomination] ?? 0) + hd.value;
    return left;
  }

  get #available() {
    return Object.keys(this.bySize)
      .filter((die) => this.bySize[die])
      .sort((a, b) => a.slice(1) - b.slice(1));
  }
}

// The SRD's XP for each whole challenge rating, in hundreds.
const HUNDREDS_OF_XP =
  `0.1 2 4.5 7 11 18 23 29 39 50 59 72 84 100 115 130 150 180 200 220 250 330 410 500 620 750
  900 1050 1200 1350 1550`.split(/\s+/);

/** dnd5e module/documents/actor/actor.mjs, getCRExp */
function experienceFor(cr) {
  if (cr === null) return null;
  return cr < 1 ? Math.max(200 * cr, 10) : 100 * (HUNDREDS_OF_XP[cr] ?? HUNDREDS_OF_XP.at(-1));
}

export function prepareNpc({ system: { attributes, details, resources } }) {
  details.xp = { value: experienceFor(details.cr) };
  const [, count = 0, faces = 0] = attributes.hp.formula?.match(/(\d+)d(\d+)/i) ?? [];
  Object.assign(attributes.hd, {
    max: Number(count),
    denomination: Number(faces),
    value: clamp(count - attributes.hd.spent, count),
  });
  for (const pool of [resources.legact, resources.legres]) {
    if (pool.max && resources.lair.value && resources.lair.inside) pool.max += 1;
    if (since("5.1")) pool.value = clamp(pool.max - pool.spent, pool.max);
    else pool.value ??= 0;
  }
}

// The SRD's table: for each spell level, the caster levels at which it gains a slot.
const SLOT_GAINS = [
  [1, 1, 2, 3],
  [3, 3, 4],
  [5, 5, 6],
  [7, 8, 9],
  [9, 10, 18],
  [11, 19],
  [13, 20],
  [15],
  [17],
];
const PACT_GAINS = [1, 2, 11, 17];
const DIVISORS = { full: 1, half: 2, artificer: 2, third: 3 };

/** dnd5e module/data/spellcasting/spellcasting-model.mjs */
export function prepareSlots(actor) {
  const { spells, attributes } = actor.system;
  const classes = actor.itemTypes.class.map(({ system }) => ({
    levels: system.levels,
    kind: system.spellcasting?.progression,
  }));
  const casters = classes.filter(({ kind }) => kind in DIVISORS);
  const share = ({ levels, kind }) => {
    const exact = levels / DIVISORS[kind];
    return kind === "artificer" || (casters.length === 1 && exact >= 1)
      ? Math.ceil(exact)
      : Math.floor(exact);
  };
  const level = sum(casters.map(share)) || (actor.type === "npc" ? attributes.spell.level : 0);
  const fill = (slot, gains, reached, fields) =>
    Object.assign(slot, fields, { max: slot.override ?? gains.filter((at) => at <= reached).length });
  SLOT_KEYS.forEach((key, index) =>
    fill(spells[key], SLOT_GAINS[index], level, { level: index + 1, type: "spell" }),
  );
  const pact =
    sum(classes.filter(({ kind }) => kind === "pact").map(({ levels }) => levels)) ||
    (spells.pact.override ? level || 1 : 0);
  fill(spells.pact, PACT_GAINS, pact, { level: Math.min(5, Math.ceil(pact / 2)), type: "pact" });
}
