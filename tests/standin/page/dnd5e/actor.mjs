// dnd5e module/documents/actor/actor.mjs. The order is base data, race, effects, derived data.
import { Hooks } from "../core/hooks.mjs";
import { getProperty } from "../core/utils.mjs";
import { Actor } from "../documents/actor.mjs";
import { makeStern, withDefaults } from "./actor-data.mjs";
import { applyChanges } from "./changes.mjs";
import { DND5E, statusEffectId } from "./config.mjs";
import * as creature from "./creature.mjs";
import { prepareMembers } from "./groups.mjs";
import { applyRace, isModern, prepareMovement } from "./movement.mjs";
import { rollTest } from "./rolls.mjs";
import { revertOriginalForm, transformInto } from "./shapes.mjs";
import { since } from "./version.mjs";

function prepareBase(actor) {
  const { attributes, details } = actor.system;
  const { class: classes, subclass, race } = actor.itemTypes;
  details.level = classes.reduce((total, item) => total + item.system.levels, 0);
  attributes.prof = Math.floor((Math.max(details.cr ?? 0, details.level, 1) + 7) / 4);
  const exhaustion = actor.effects.get(statusEffectId("exhaustion"));
  attributes.exhaustion =
    (since("6") ? exhaustion?.system.level : exhaustion?.flags.dnd5e?.exhaustionLevel) ?? 0;
  actor.system.scale = Object.fromEntries(
    [...classes, ...subclass].map((item) => [item.identifier, item.scaleValues]),
  );
  details.race = actor.items.get(details.race) ?? race[0] ?? null;
  if (details.race) applyRace(attributes.movement, details.race.system.movement ?? {}, actor.type === "npc");
}

function prepareDerived(actor, rollData) {
  creature.prepareAbilities(actor, rollData);
  creature.prepareHitPoints(actor, rollData);
  prepareMovement(actor, rollData);
  // The effect stays on the actor; only the status goes.
  for (const immunity of actor.system.traits.ci.value) actor.statuses.delete(immunity);
  if (!actor.system.isCreature) return;
  creature.prepareSkills(actor, rollData);
  creature.prepareSlots(actor);
  if (actor.type === "npc") creature.prepareNpc(actor);
  else actor.system.attributes.hd = new creature.HitDice(actor);
}

export class Actor5e extends Actor {
  get classes() {
    return Object.fromEntries(this.itemTypes.class.map((item) => [item.identifier, item]));
  }
  get concentration() {
    const held = this.system.attributes.concentration?.limit ? this.effects.contents : [];
    return { effects: new Set(held.filter((effect) => effect.statuses.has("concentrating"))) };
  }
  get isPolymorphed() {
    return this.flags.dnd5e?.isPolymorphed ?? false;
  }

  prepareData() {
    super.prepareData();
    this.system = withDefaults(this.type, this.system);
    this.system.isCreature = ["character", "npc"].includes(this.type);
    if (this.system.isCreature) prepareBase(this);
    else if (["group", "encounter"].includes(this.type)) prepareMembers(this);
    applyChanges(this, this.getRollData());
    if (this.system.traits) prepareDerived(this, this.getRollData());
    const rollData = this.getRollData();
    for (const item of this.items) item.prepareFinalAttributes(rollData);
    makeStern(this);
  }

  getRollData() {
    const classes = Object.fromEntries(Object.entries(this.classes).map(([id, item]) => [id, item.system]));
    return { ...this.system, classes, prof: getProperty(this.system, "attributes.prof") ?? 0 };
  }

  hasConditionEffect(key) {
    const immune = this.system.traits.ci.value;
    const exhaustion = isModern() || immune.has("exhaustion") ? 0 : this.system.attributes.exhaustion;
    return [...(DND5E.conditionEffects[key] ?? [])].some(
      (cause) =>
        (this.statuses.has(cause) && !immune.has(cause)) || exhaustion >= Number(cause.split("-").pop()),
    );
  }

  addRollExhaustion(parts, data) {
    const { attributes, traits } = this.system;
    if (!isModern() || !attributes.exhaustion || (since("5.3") && traits.ci.value.has("exhaustion"))) return;
    parts.push("@exhaustion");
    data.exhaustion = -2 * attributes.exhaustion;
  }

  /** With ActiveEffect5e.createConcentrationEffectData. */
  async beginConcentrating(activity) {
    const { id, name, type, uuid } = activity.item;
    const flags = { dnd5e: { item: { id, type, uuid } } };
    const data = { name: `Concentrating: ${name}`, origin: uuid, statuses: ["concentrating"], flags };
    if (!Hooks.call("dnd5e.preBeginConcentrating", this, activity.item, data, activity)) return undefined;
    return (await this.createEmbeddedDocuments("ActiveEffect", [data]))[0];
  }

  async endConcentration(id) {
    const effect = [...this.concentration.effects].find((each) => each.id === id);
    if (!effect || !Hooks.call("dnd5e.preEndConcentration", this, effect)) return [];
    await effect.delete();
    return [effect];
  }

  /** Immunity, resistance and vulnerability. Modifications, bypasses and thresholds are left out. */
  calculateDamage(damages) {
    return damages.map(({ value, type }) => {
      const has = (trait) => [...this.system.traits[trait].value].includes(type);
      const resisted = has("di") ? 0 : has("dr") ? value / 2 : value;
      return { type, value: (since("5.3") ? Math.trunc(resisted) : resisted) * (has("dv") ? 2 : 1) };
    });
  }

  transformInto(source, settings) {
    return transformInto(this, source, settings);
  }
  revertOriginalForm() {
    return revertOriginalForm(this);
  }

  async rollSkill(config = {}, dialog, message) {
    if (this.type === "group") return null;
    return rollTest(this, config.skill in DND5E.skills ? "skill" : "ability", config, dialog, message);
  }

  rollAbilityCheck(config, dialog, message) {
    return rollTest(this, "ability", config, dialog, message);
  }
  rollSavingThrow(config, dialog, message) {
    return rollTest(this, "save", config, dialog, message);
  }
}

export class Actor6 extends Actor5e {
  get conditionRollReduction() {
    const data = { exhaustion: 0 };
    super.addRollExhaustion([], data);
    return data.exhaustion;
  }

  prepareData() {
    this.hiddenItems = new Set();
    super.prepareData();
  }
}
