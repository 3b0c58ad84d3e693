// What dnd5e's own roll would add to each ability and skill check, dice aside.
import { isId, whole } from "../../../foundry/bounds.mjs";
import { numberIn } from "../fields.mjs";
import { evaluate, hasDice } from "../formulas.mjs";
import { isAtLeast } from "../version.mjs";

/** @import { Checks } from "../../../../../schemas/incoming" */

/**
 * dnd5e's totals count a formula with dice as 0, though its roll adds the 1 of `1d4 + 1`.
 * @param {string | undefined} formula
 * @param {Dnd5e.Actor} actor
 */
function flatBesideDice(formula, actor) {
  if (!formula || !hasDice(formula) || formula.includes("(")) return 0;
  const terms = formula.replace(/\[.*?\]/g, "").match(/[-+\s]*(?:@[\w.-]+|[^-+@])+/g) ?? [];
  return terms.filter((term) => !hasDice(term)).reduce((sum, term) => sum + signed(term, actor), 0);
}

/** @param {string} term @param {Dnd5e.Actor} actor */
function signed(term, actor) {
  const body = term.replace(/^[-+\s]*/, "");
  const minuses = term.slice(0, term.length - body.length).split("-").length - 1;
  return (-1) ** minuses * evaluate(body, actor);
}

/**
 * What conditions add to every check, and how much of that a skill's total lacks.
 * @param {Dnd5e.Actor} actor
 */
function reductionOf(actor) {
  if ("conditionRollReduction" in actor) return { all: numberIn(actor.conditionRollReduction), lacking: 0 };
  // dnd5e 5 adds exhaustion as the roll is made.
  const data = { exhaustion: 0 };
  actor.addRollExhaustion([], data);
  return { all: data.exhaustion, lacking: data.exhaustion };
}

/**
 * dnd5e 6 has moved a check's bonus and proficiency into `check`.
 * @param {Dnd5e.Ability} ability
 */
const checkOf = (ability) =>
  "bonus" in ability.check ? ability.check : { bonus: ability.checkBonus, prof: ability.checkProf };

/**
 * The bonuses that someone has typed, which dnd5e 6 has moved too.
 * @param {Dnd5e.ActorSystem} system
 * @returns {{ability(ability: Dnd5e.Ability): (string | undefined)[], skill(skill: Dnd5e.Skill): (string | undefined)[]}}
 */
function formulasIn(system) {
  const shared = isAtLeast("6") ? system.rolls?.ability : null;
  if (shared) {
    return {
      ability: ({ check }) => [check.roll?.bonus, shared.check?.bonus],
      skill: ({ roll }) => [roll?.bonus, shared.skill?.bonus],
    };
  }
  return {
    ability: ({ bonuses }) => [bonuses?.check, system.bonuses?.abilities?.check],
    skill: ({ bonuses }) => [bonuses?.check, system.bonuses?.abilities?.skill],
  };
}

/** @param {Dnd5e.Actor} actor @returns {Checks} */
export function readChecks(actor) {
  const { abilities, skills } = actor.system;
  const formulas = formulasIn(actor.system);
  /** @param {(string | undefined)[]} typed */
  const missed = (typed) => typed.reduce((sum, formula) => sum + flatBesideDice(formula, actor), 0);
  const reduction = reductionOf(actor);
  /** @type {Checks} */
  const checks = { abilities: {}, skills: {} };

  for (const [id, ability] of Object.entries(abilities)
    .filter(([id]) => isId(id))
    .slice(0, 20)) {
    const { bonus, prof } = checkOf(ability);
    const own = numberIn(ability.mod) + numberIn(bonus) + missed(formulas.ability(ability));
    const proficiency = hasDice(prof?.term) ? 0 : numberIn(prof?.flat);
    checks.abilities[id] = { check: whole(own + proficiency + reduction.all), with_skill: whole(own) };
  }
  for (const [id, skill] of Object.entries(skills).slice(0, 100)) {
    if (typeof skill.ability !== "string") throw new TypeError("A skill names no ability.");
    if (!isId(id) || !Object.hasOwn(checks.abilities, skill.ability)) continue;
    const extra = missed([...formulas.ability(abilities[skill.ability]), ...formulas.skill(skill)]);
    checks.skills[id] = {
      ability: skill.ability,
      check: whole(numberIn(skill.total) + extra + reduction.lacking),
    };
  }
  return checks;
}
