// dnd5e module/documents/active-effect.mjs, and the effects that an actor's updates bring about.
import { Hooks } from "../core/hooks.mjs";
import { game } from "../core/state.mjs";
import { getProperty } from "../core/utils.mjs";
import { ActiveEffect } from "../documents/active-effect.mjs";
import { DND5E, statusEffectId } from "./config.mjs";
import { since } from "./version.mjs";

const EXHAUSTION = statusEffectId("exhaustion");

export class ActiveEffect5e extends ActiveEffect {
  _initialize() {
    super._initialize();
    if (this.id !== EXHAUSTION || since("6")) return;
    this.flags.dnd5e = { exhaustionLevel: 1, ...this.flags.dnd5e };
    if (this.flags.dnd5e.exhaustionLevel >= 6) this.statuses.add("dead");
  }

  get isSuppressed() {
    return this.parent?.documentName === "Item" && this.parent.areEffectsSuppressed;
  }

  /** module/registry.mjs, DependentsRegistry. Only effects are modelled as dependents. */
  getDependents() {
    const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => !token.actorLink));
    const actors = [...game.actors, ...tokens.flatMap(({ actor }) => actor ?? [])];
    return actors.flatMap(({ effects }) =>
      effects.filter(({ flags }) => flags.dnd5e?.dependentOn === this.uuid),
    );
  }

  /** An enchantment changes its item, never the item's owner. */
  get active() {
    return this.type !== "enchantment" && super.active;
  }
}

/** module/data/active-effect/condition.mjs: a status is an effect of its own type, which holds its level. */
export class ActiveEffect6 extends ActiveEffect5e {
  static async fromStatusEffect(statusId) {
    const effect = await super.fromStatusEffect(statusId);
    effect.updateSource({ type: "condition", system: { type: statusId, level: null } });
    return effect;
  }

  _initialize() {
    super._initialize();
    if (this.type !== "condition" || this.system.type !== "exhaustion") return;
    this.system.level = Math.min(this.system.level || 1, 6);
    if (this.system.level === 6) this.statuses.add("dead");
  }

  get specialDuration() {
    const { expiry } = this.duration;
    return ["sourceStart", "sourceEnd", "targetStart", "targetEnd"].includes(expiry) ? expiry : null;
  }

  /** Later copies of 6 do this in `shouldApplyChange`, and earlier ones in `_checkCondition`. */
  shouldApplyChange(change, { replacementData }) {
    // Of dnd5e's filters (module/filter.mjs), only `{k, v}` is modelled: that field has that value.
    const holds = (filter = "{}") => {
      const { k, v } = JSON.parse(filter);
      return !k || getProperty(replacementData, k) === v;
    };
    if (!holds(this.system.conditions) || !holds(change.conditions)) return false;
    return (change.applied = true);
  }
}

/** createRiderConditions: separate effects, which outlive their cause. */
async function addRiders(effect) {
  const implied = [...effect.statuses].flatMap((id) => DND5E.conditionTypes[id]?.riders ?? []);
  for (const id of new Set([...implied, ...(effect.flags.dnd5e?.riders?.statuses ?? [])])) {
    await effect.parent.toggleStatusEffect(id, { active: true });
  }
}

/** module/documents/actor/actor.mjs, _onUpdateExhaustion */
async function syncExhaustion(actor, level) {
  await actor.toggleStatusEffect("exhaustion", { active: level > 0 });
  await actor.effects
    .get(EXHAUSTION)
    ?.update({ [since("6") ? "system.level" : "flags.dnd5e.exhaustionLevel"]: level });
}

/** module/documents/actor/actor.mjs, updateBloodied. Reaching 0 HP adds nothing else. */
async function syncBloodied(actor) {
  const { value, effectiveMax } = actor.system.attributes.hp;
  const effect = actor.effects.get(statusEffectId("bloodied"));
  if (value > effectiveMax / 2) await effect?.delete();
  else if (!effect && game.settings.get("dnd5e", "bloodied") !== "none") {
    const data = { _id: statusEffectId("bloodied"), name: "Bloodied", statuses: ["bloodied"] };
    await actor.createEmbeddedDocuments("ActiveEffect", [data], { keepId: true });
  }
}

const isTurnBound = (effect) => effect.specialDuration && !effect.flags.dnd5e?.dependentOn;

let followUps = Promise.resolve();

/** Resolves once the writes that dnd5e makes by itself are done. */
export const settled = () => followUps;

export function watchEffects() {
  const follow = (task) => (followUps = followUps.then(task).catch(reportError));
  Hooks.on("createActiveEffect", (effect, _options, userId) => {
    if (userId === game.userId && effect.parent.documentName === "Actor") follow(() => addRiders(effect));
  });
  Hooks.on("deleteActiveEffect", (effect) => {
    if (game.user !== game.users.activeGM || !effect.statuses.has("concentrating")) return;
    for (const dependent of effect.getDependents()) follow(() => dependent.delete());
  });
  // module/documents/combat.mjs, _onExit
  const onExit = ({ actor }, userId) => {
    const bound = since("6") && userId === game.userId ? (actor?.effects.filter(isTurnBound) ?? []) : [];
    for (const effect of bound) follow(() => actor.effects.get(effect.id)?.delete());
  };
  Hooks.on("deleteCombatant", (combatant, _options, userId) => onExit(combatant, userId));
  Hooks.on("deleteCombat", (combat, _options, userId) =>
    combat.combatants.forEach((one) => onExit(one, userId)),
  );
  Hooks.on("updateActor", (actor, changes, _options, userId) => {
    const { exhaustion, hp } = getProperty(changes, "system.attributes") ?? {};
    if (userId !== game.userId) return;
    if (exhaustion !== undefined) follow(() => syncExhaustion(actor, exhaustion));
    if (hp) follow(() => syncBloodied(actor));
  });
}
