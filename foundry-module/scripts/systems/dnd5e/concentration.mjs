// What a creature is concentrating on.
import { text } from "../../foundry/bounds.mjs";

/**
 * The effect that dnd5e would end to make room for another concentration.
 * @param {Dnd5e.Actor} actor
 * @returns {Dnd5e.Effect | undefined}
 */
export function displacedConcentration(actor) {
  const held = [...actor.concentration.effects];
  return held.length >= (actor.system.attributes.concentration?.limit ?? 1) ? held[0] : undefined;
}

/**
 * The spell's name. A status that somebody set by hand has only its own.
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Effect | undefined} effect
 */
export function concentrationName(actor, effect) {
  const item = effect?.flags.dnd5e?.item;
  return text(actor.items.get(item?.id)?.name ?? item?.data?.name ?? effect?.name);
}
