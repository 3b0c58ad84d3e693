// What a spell, feature or item is and does. The service judges from this whether it helps an escape.
import { names, text } from "../../../foundry/bounds.mjs";
import { changesOf } from "../../../foundry/generation.mjs";
import { speedChange } from "../creature/speed-changes.mjs";
import { identityOf } from "../identity.mjs";
import { linkedEffectsOf } from "./linked-effects.mjs";

/** @import { Feature } from "../../../../../schemas/incoming" */

const MOST_STATUSES = 20;

/**
 * The effects that using it applies. A spell's may be spread over its steps.
 * @param {Dnd5e.Item} item
 * @param {Dnd5e.Activity} [activity]
 */
function effectsOf(item, activity) {
  if (item.type === "spell") {
    const steps = [...(item.system.activities ?? [])];
    return [...item.effects.filter((effect) => !effect.transfer), ...steps.flatMap(linkedEffectsOf)];
  }
  const own = (activity?.effects ?? []).flatMap(({ _id }) => item.effects.get(_id) ?? []);
  return activity ? [...own, ...linkedEffectsOf(activity)] : [];
}

/**
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Effect[]} effects
 * @returns {Feature["speed"]}
 */
function speedOf(actor, effects) {
  const changes = effects.flatMap(changesOf).flatMap((change) => speedChange(change, actor) ?? []);
  if (!changes.length) return null;
  return changes.every(({ lowers }) => lowers) ? "slower" : "faster";
}

/** @param {Dnd5e.Item} item @param {Dnd5e.Activity} [activity] */
function needsConcentration({ type, system }, activity) {
  const followsSpell = type === "spell" && !activity?.duration?.override;
  return Boolean(followsSpell ? system.properties?.has("concentration") : activity?.duration?.concentration);
}

/**
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item Where an item casts a spell, this is the spell.
 * @param {Dnd5e.Activity} [activity]
 * @returns {Partial<Feature>}
 */
export function natureOf(actor, item, activity) {
  // A spell's activities follow the spell, unless they say otherwise.
  const usual = item.type === "spell" ? item.system : activity;
  const activation = (activity?.activation?.override ? activity : usual)?.activation?.type;
  const effects = effectsOf(item, activity);
  return {
    ...identityOf(item),
    activity_name: item.type === "spell" ? "" : text(activity?._source.name),
    concentration: needsConcentration(item, activity),
    activation: activation === "action" ? "" : text(activation),
    statuses: names(
      effects.flatMap((effect) => [...effect.statuses]),
      MOST_STATUSES,
    ),
    speed: speedOf(actor, effects),
    on_self: effects.length > 0 && usual?.target?.affects?.type === "self",
  };
}
