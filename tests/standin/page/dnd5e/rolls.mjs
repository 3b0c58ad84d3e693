// dnd5e module/dice/{basic-roll,d20-roll}.mjs, module/documents/actor/actor.mjs and activity/attack.mjs
import { DialogV2 } from "../apps/dialog.mjs";
import { Roll } from "../core/dice.mjs";
import { Hooks } from "../core/hooks.mjs";
import { classes, game, v14 } from "../core/state.mjs";
import { mergeObject } from "../core/utils.mjs";
import { modeSources } from "./changes.mjs";
import { capitalise, DND5E } from "./config.mjs";
import { checkOf, reductionInTotals } from "./creature.mjs";
import { since } from "./version.mjs";

export class D20Roll extends Roll {
  static ADV_MODE = { NORMAL: 0, ADVANTAGE: 1, DISADVANTAGE: -1 };

  get d20() {
    return this.terms[0];
  }
  get hasAdvantage() {
    return this.options.advantageMode === 1;
  }
  get hasDisadvantage() {
    return this.options.advantageMode === -1;
  }
  get isCritical() {
    return this.d20.total === 20;
  }
  get isFumble() {
    return this.d20.total === 1;
  }
  get isSuccess() {
    return Number.isFinite(this.options.target) && this.total >= this.options.target;
  }
  get isFailure() {
    return Number.isFinite(this.options.target) && this.total < this.options.target;
  }
}

/** module/applications/dice/d20-configuration-dialog.mjs: the player may change the mode, and a skill's ability. */
function configure(title, config, mode) {
  const option = ([id, { label }]) =>
    `<option value="${id}" ${id === config.ability ? "selected" : ""}>${label}</option>`;
  const select = `<label>Ability <select name="ability">${Object.entries(DND5E.abilities).map(option).join("")}</select></label>`;
  const buttons = Object.entries({ advantage: 1, normal: 0, disadvantage: -1 }).map(([action, value]) => ({
    action,
    label: capitalise(action),
    default: value === mode,
    callback: (_event, button) => ({
      mode: value,
      ability: button.form.elements.ability?.value ?? config.ability,
    }),
  }));
  const content = config.hookNames.includes("skill") ? select : "";
  return DialogV2.wait({ classes: ["roll-configuration"], window: { title }, content, buttons });
}

/** Halfling Lucky: `r1=1` runs after the die has been chosen (module/dice/{basic,d20}-die.mjs). */
async function rerollOne(roll) {
  const kept = roll.d20.results.find(({ active }) => active);
  if (kept.result !== 1) return;
  const { total } = await new Roll("1d20").evaluate();
  Object.assign(kept, { active: false, rerolled: true });
  roll.d20.results.push({ result: total, active: true });
  roll._total += total - 1;
}

async function build(actor, config, dialog, message, bonusFor) {
  config.hookNames.push("d20Test", "");
  config.rolls = [{ parts: [], options: {}, ...config.rolls?.[0] }];
  for (const name of config.hookNames.flatMap((each) => [capitalise(each), `${capitalise(each)}V2`])) {
    if (!Hooks.call(`dnd5e.preRoll${name}`, config, dialog, message)) return null;
  }
  const [{ parts, options }] = config.rolls;
  const has = (key) => Number(Boolean(options[key] || config[key]));
  const preset = { mode: has("advantage") - has("disadvantage"), ability: config.ability };
  const chosen =
    dialog.configure === false ? preset : await configure(message.data.flavor, config, preset.mode);
  if (!chosen) return null;

  config.ability = chosen.ability;
  const weariness = { exhaustion: 0 };
  actor.addRollExhaustion([], weariness);
  const die = `1d20${["dis", "", "adv"][chosen.mode + 1]}`;
  const formula = [die, bonusFor(chosen.ability), weariness.exhaustion, ...parts]
    .filter(Boolean)
    .join(" + ")
    .replaceAll("+ -", "- ");
  // _buildSkillToolConfig records the ability that the dialog ended on.
  const used = config.hookNames.includes("skill") ? { abilityId: chosen.ability } : {};
  const rollData = { ...actor.getRollData(), ...used };
  const roll = new D20Roll(formula, rollData, {
    target: config.target,
    ...options,
    advantageMode: chosen.mode,
  });
  await roll.evaluate();
  if (actor.flags.dnd5e?.halflingLucky) await rerollOne(roll);
  if (message.create !== false) {
    const data = { speaker: classes.ChatMessage.getSpeaker({ actor }), ...message.data };
    message.document = await roll.toMessage(data, { [v14 ? "messageMode" : "rollMode"]: message.rollMode });
  }
  return [roll];
}

function messageConfig(flavor, roll, given) {
  return mergeObject(
    { create: true, data: { flavor, flags: { dnd5e: { messageType: "roll", roll } } } },
    given,
  );
}

function bonusOf(actor, type, skillId, abilityId) {
  const { abilities, skills } = actor.system;
  const ability = abilities[abilityId];
  if (!ability) return 0;
  if (type === "save") return ability.save.value - reductionInTotals(actor);
  const own = (one) => one.mod + checkOf(one).bonus;
  if (type === "ability") return own(ability) + checkOf(ability).prof.flat;
  const skill = skills[skillId];
  return skill.bonus + skill.mod + skill.prof.flat - own(abilities[skill.ability]) + own(ability);
}

const HOOK_NAMES = { skill: ["skill", "abilityCheck"], ability: ["abilityCheck"], save: ["savingThrow"] };

export async function rollTest(actor, type, given = {}, dialog = {}, message = {}) {
  const skill = type === "skill" ? actor.system.skills[given.skill] : null;
  const ability = given.ability ?? skill?.ability;
  const rolls = [actor.system.abilities[ability]?.[type === "save" ? "save" : "check"].roll, skill?.roll];
  // Before 5.1 a save has the field, and nothing reads it.
  if (type === "save" && !since("5.1")) rolls.length = 0;
  const has = (mode) => rolls.some((roll) => roll && modeSources(roll).has(mode));
  const own = { advantage: has(1), disadvantage: has(-1) };
  // For a skill, the caller's `advantage: false` overwrites the actor's own advantage.
  const config = { ...(skill ? own : { rolls: [{ options: own }] }), ...given, ability, subject: actor };
  config.hookNames = [...(given.hookNames ?? []), ...HOOK_NAMES[type]];

  const name = `${DND5E.abilities[ability]?.label ?? ""}${skill ? ` (${DND5E.skills[given.skill].label})` : ""}`;
  const flags = skill ? { type, skillId: given.skill } : { type, ability };
  const card = messageConfig(`${name} ${type === "save" ? "Saving Throw" : "Check"}`, flags, message);
  const result = await build(actor, config, dialog, card, (chosen) =>
    bonusOf(actor, type, given.skill, chosen),
  );
  const details = { ability: config.ability, skill: given.skill, subject: actor };
  if (result) Hooks.callAll(`dnd5e.roll${capitalise(HOOK_NAMES[type][0])}`, result, details);
  return result;
}

/** The config does not say who is attacked: that is `game.user.targets`. Armour class is not modelled. */
export function rollAttack(activity, given = {}, dialog = {}, message = {}) {
  const { actor, item } = activity;
  const config = { ...given, hookNames: [...(given.hookNames ?? []), "attack"], subject: activity };
  const card = messageConfig(`${item.name} - Attack Roll`, { type: "attack" }, message);
  card.data.flags.dnd5e.targets = [...game.user.targets].map((token) => ({
    name: token.name,
    uuid: token.actor?.uuid,
  }));
  return build(
    actor,
    config,
    dialog,
    card,
    () => actor.system.abilities.str.mod + actor.system.attributes.prof,
  );
}
