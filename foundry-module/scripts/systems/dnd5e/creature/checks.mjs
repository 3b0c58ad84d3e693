// What dnd5e's own roll would add to each ability and skill check, dice aside.
import { isId, whole } from "../../../foundry/bounds.mjs";
import { evaluate, hasDice } from "../formulas.mjs";
import { edition } from "../settings.mjs";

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
 * It is added as the roll is made, so no prepared total has it.
 * @param {Dnd5e.Actor} actor
 */
function exhaustionPenalty({ system }) {
  if (edition() === 2014 || system.traits.ci?.value.has("exhaustion")) return 0;
  return (
    (system.attributes.exhaustion ?? 0) * (CONFIG.DND5E.conditionTypes.exhaustion?.reduction?.rolls ?? 0)
  );
}

/** @param {Dnd5e.Actor} actor @returns {Checks} */
export function readChecks(actor) {
  const { abilities, skills, bonuses } = actor.system;
  /** @param {(string | undefined)[]} formulas */
  const missed = (...formulas) => formulas.reduce((sum, formula) => sum + flatBesideDice(formula, actor), 0);
  /** @param {Dnd5e.Ability | undefined} ability */
  const missedFor = (ability) => missed(ability?.bonuses?.check, bonuses?.abilities?.check);
  const penalty = exhaustionPenalty(actor);
  /** @type {Checks} */
  const checks = { abilities: {}, skills: {} };

  for (const [id, ability] of Object.entries(abilities)
    .filter(([id]) => isId(id))
    .slice(0, 20)) {
    const own = ability.mod + (ability.checkBonus ?? 0) + missedFor(ability);
    const proficiency = hasDice(ability.checkProf?.term) ? 0 : (ability.checkProf?.flat ?? 0);
    checks.abilities[id] = { check: whole(own + proficiency - penalty), with_skill: whole(own) };
  }
  for (const [id, skill] of Object.entries(skills).slice(0, 100)) {
    if (!isId(id) || !Object.hasOwn(checks.abilities, skill.ability)) continue;
    const extra =
      missedFor(abilities[skill.ability]) + missed(skill.bonuses?.check, bonuses?.abilities?.skill);
    checks.skills[id] = { ability: skill.ability, check: whole(skill.total + extra - penalty) };
  }
  return checks;
}
