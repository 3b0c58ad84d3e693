// Using an activity: dnd5e module/documents/activity/{mixin,cast,forward,save}.mjs and item.mjs. Its dialog,
// templates, summoning and the rolls that follow the card are not modelled, nor any cost but slots and uses.
import { Hooks } from "../core/hooks.mjs";
import { classes, game, switches, v14 } from "../core/state.mjs";
import { notModelled } from "../core/stern.mjs";
import { deepClone, escapeHTML, mergeObject, setProperty } from "../core/utils.mjs";
import { fromUuidSync } from "../documents/uuid.mjs";
import { since } from "./version.mjs";

const linkedTo = ({ actor, item }, uuid) =>
  fromUuidSync(uuid ?? item.flags.dnd5e?.cachedFor, { relative: actor });

/** _prepareUsageConfig */
function withDefaults(activity, given) {
  const [config, { actor, item, consumption }] = [deepClone(given), activity];
  const linked = linkedTo(activity, config.cause?.activity);
  const takesSlot = !linked && activity.requiresSpellSlot && consumption.spellSlot;
  const linkedCosts = Boolean(linked?.consumption.targets.length);
  if (config.consume !== false) {
    config.consume = { resources: true, spellSlot: takesSlot, ...config.consume };
    config.hasConsumption = takesSlot || linkedCosts || consumption.targets.length > 0;
  }
  if (config.create !== false)
    config.create = { measuredTemplate: Boolean(item.system.target?.template?.type), ...config.create };
  const usual = item.system.method === "pact" ? "pact" : `spell${linked?.spell?.level ?? item.system.level}`;
  if (activity.isSpell) config.spell = { slot: usual, ...config.spell };
  if (activity.duration.concentration) {
    const held = [...actor.concentration.effects];
    config.concentration = {
      begin: true,
      end: held[actor.system.attributes.concentration.limit - 1]?.id,
      ...config.concentration,
    };
  }
  if (linked) config.cause = { activity: linked.relativeUUID, resources: linkedCosts, ...config.cause };
  return config;
}

async function takeUses({ actor, item, consumption }) {
  for (const { type, target, value } of consumption.targets) {
    if (type !== "itemUses") notModelled(`consuming ${type}`);
    const pool = target ? actor.items.get(target) : item;
    await pool.update({ "system.uses.spent": pool.system.uses.spent + Number(value) });
  }
}

/** _prepareUsageUpdates. An activity with a cause takes no slot. */
async function consume(activity, { consume: wanted, cause, spell }) {
  if (!wanted) return;
  const { actor } = activity;
  if (wanted.resources) await takeUses(activity);
  if (cause?.resources) await takeUses(linkedTo(activity, cause.activity));
  if (!cause && wanted.spellSlot)
    await actor.update({ [`system.spells.${spell.slot}.value`]: actor.system.spells[spell.slot].value - 1 });
}

/** _usageChatButtons */
function buttonsOf(activity, message) {
  const saves = activity.type === "save" ? activity.save.ability : [];
  return [
    ...saves.map(
      (ability) =>
        `<button data-action="rollSave" data-ability="${ability}" data-visibility="all">Saving Throw</button>`,
    ),
    ...(message.hasConsumption ? ['<button data-action="consumeResource">Consume Resource</button>'] : []),
  ].join("");
}

/** _createUsageMessage. dnd5e 6 keeps the targets in `system`. */
function post(item, buttons, message) {
  const targets = [...game.user.targets].map(({ name, actor }) => ({ name, uuid: actor?.uuid }));
  const usual = {
    content: `<div class="chat-card"><h3>${escapeHTML(item.name)}</h3><div class="card-buttons">${buttons}</div></div>`,
    speaker: classes.ChatMessage.getSpeaker({ actor: item.actor }),
    flags: { dnd5e: { item: { id: item.id, uuid: item.uuid, type: item.type } } },
  };
  setProperty(usual, since("6") ? "system.targets" : "flags.dnd5e.targets", targets);
  const data = mergeObject(usual, message.data ?? {});
  const mode = message.rollMode ?? game.settings.get("core", v14 ? "messageMode" : "rollMode");
  classes.ChatMessage[v14 ? "applyMode" : "applyRollMode"](data, mode);
  return classes.ChatMessage.create(data);
}

export const displayCard = (item, message = {}) => post(item, "", message);

async function useOwn(activity, usage, dialog, given) {
  const { actor, item } = activity;
  if (!item.isOwner || !activity.canUse) return undefined;
  const config = withDefaults(activity, usage);
  const message = mergeObject({ data: {}, hasConsumption: config.hasConsumption }, given);
  if (!switches.use_keeps_flags) message.data = { ...message.data, flags: {} };
  if (!Hooks.call("dnd5e.preUseActivity", activity, config, dialog, message)) return undefined;
  if (dialog.configure !== false) notModelled("the usage dialog");
  if (activity.isSpell)
    setProperty(message, "data.system.spellLevel", actor.system.spells[config.spell.slot]?.level);
  await consume(activity, config);
  if (config.concentration?.begin) {
    const effect = await actor.beginConcentrating(activity);
    setProperty(message, "data.system.concentration", effect?.id);
    if (config.concentration.end) await actor.endConcentration(config.concentration.end);
  }
  setProperty(
    message,
    "data.system.effects",
    activity.effects.map(({ _id }) => `.ActiveEffect.${_id}`),
  );
  const results = { message: await post(item, buttonsOf(activity, message), message) };
  if (config.create?.measuredTemplate) notModelled("placing a template");
  if (config.subsequentActions !== false && activity.type === "attack")
    notModelled("the attack after a card");
  return results;
}

export function use(activity, usage = {}, dialog = {}, message = {}) {
  if (activity.type === "forward") {
    const free = {
      cause: { activity: activity.relativeUUID },
      consume: { resources: false, spellSlot: false },
    };
    return use(
      activity.item.system.activities.get(activity.activity.id),
      mergeObject(free, usage),
      dialog,
      message,
    );
  }
  if (activity.type !== "cast") return useOwn(activity, usage, dialog, message);
  const steps = activity.cachedSpell.system.activities.filter(({ canUse }) => canUse);
  if (steps.length > 1 && !usage.event?.shiftKey) notModelled("the choice of an activity");
  return use(steps[0], usage, dialog, message);
}
