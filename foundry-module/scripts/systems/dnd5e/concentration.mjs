// What a creature is concentrating on.
import { asActor } from "../../foundry/actors.mjs";
import { name, text } from "../../foundry/bounds.mjs";

/** @import { Concentration } from "../../../../schemas/incoming" */

// The protocol's bounds. Whatever is past them is left to the GM.
const MOST_SAVED = 100;
const LONGEST_SAVED = 100_000;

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

/**
 * The concentration that another would end, with the effects that dnd5e would delete along with it.
 * @param {Dnd5e.Actor} actor
 * @returns {Concentration | null}
 */
export function savedConcentration(actor) {
  const own = displacedConcentration(actor);
  if (!own) return null;
  const all = [own, ...own.getDependents()];
  const effects = all
    .flatMap((effect) => {
      const holder = effect.documentName === "ActiveEffect" ? asActor(effect.parent) : null;
      return holder ? { actor: holder.uuid, source: JSON.stringify(effect.toObject()) } : [];
    })
    .filter(({ source }) => source.length <= LONGEST_SAVED)
    .slice(0, MOST_SAVED);
  return {
    id: own.id,
    name: name(concentrationName(actor, own)),
    effects,
    more: effects.length < all.length,
  };
}
