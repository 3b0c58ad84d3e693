// dnd5e module/data/actor/templates/attributes.mjs (prepareRace, prepareMovement)
import { simplify } from "../core/formula.mjs";
import { game } from "../core/state.mjs";
import { DND5E } from "./config.mjs";

export const SPEEDS = ["walk", "burrow", "climb", "fly", "swim"];

export const isModern = () => game.settings.get("dnd5e", "rulesVersion") === "modern";

/** A race fills what a character leaves unset, and overrides an NPC. */
export function applyRace(movement, race, overrides) {
  for (const type of SPEEDS.filter((key) => race[key] && (overrides || !movement[key]))) {
    movement[type] = race[type];
    movement.fromSpecies = { ...movement.fromSpecies, [type]: race[type] };
  }
  movement.hover ||= Boolean(race.hover);
  movement.units = (overrides ? race.units || movement.units : (movement.units ?? race.units)) ?? null;
}

export function prepareMovement(actor, rollData) {
  const { movement, exhaustion = 0 } = { ...actor.system.attributes };
  const units = (movement.units ??= game.settings.get("dnd5e", "metricLengthUnits") ? "m" : "ft");
  const stopped = (type) =>
    actor.hasConditionEffect("noMovement") || (type !== "walk" && actor.hasConditionEffect("crawl"));
  // In order, since a later formula may refer to the walking speed.
  for (const type of SPEEDS) {
    movement[type] = stopped(type) ? 0 : Math.max(0, simplify(movement[type], rollData));
    movement.speed = movement.walk;
  }

  const tires = isModern() && !actor.system.traits.ci.value.has("exhaustion");
  const weariness = tires ? (5 * exhaustion) / (DND5E.movementUnits[units]?.conversion ?? 1) : 0;
  const bonus = simplify(movement.bonus, rollData);
  const share = actor.hasConditionEffect("halfMovement") ? 0.5 : 1;
  // Encumbrance is tabled for feet and metres alone.
  const step = { ft: 5, m: 1.5 }[units] ?? 0;
  const load =
    step * (actor.statuses.has("heavilyEncumbered") ? 4 : actor.statuses.has("encumbered") ? 2 : 0);
  const cap = actor.statuses.has("exceedingCarryingCapacity") ? step : Infinity;
  for (const type of SPEEDS) {
    const left = movement[type] - weariness;
    movement[type] = left > 0 ? Math.min(cap, Math.max(0, (left + bonus) * share - load)) : 0;
  }

  const stored = actor._source.system.attributes?.movement?.walk || movement.fromSpecies?.walk;
  movement.speed = movement.walk;
  movement.max = Math.max(...SPEEDS.map((type) => movement[type]));
  movement.slowed = movement.walk <= simplify(stored, rollData) / 2;
  movement.jump = actor.system.abilities.str.value / 2;
}
