// dnd5e module/data/actor/templates/attributes.mjs (prepareRace, prepareMovement)
import { simplify } from "../core/formula.mjs";
import { game } from "../core/state.mjs";
import { DND5E } from "./config.mjs";
import { since } from "./version.mjs";

export const SPEEDS = ["walk", "burrow", "climb", "fly", "swim"];

export const isModern = () => game.settings.get("dnd5e", "rulesVersion") === "modern";

const speedsIn = (movement) => (since("6") ? (movement.speeds ?? {}) : movement);

/** A race fills what a character leaves unset, and overrides an NPC. */
export function applyRace(movement, race, overrides) {
  const [own, given] = [speedsIn(movement), speedsIn(race)];
  for (const type of SPEEDS.filter((key) => given[key] && (overrides || !own[key]))) {
    own[type] = given[type];
    movement.fromSpecies = { ...movement.fromSpecies, [type]: given[type] };
  }
  movement.hover ||= Boolean(race.hover);
  movement.units = (overrides ? race.units || movement.units : (movement.units ?? race.units)) ?? null;
}

function isOverArmoured({ itemTypes, system, flags }) {
  const worn = itemTypes.equipment
    .map((item) => item._source.system)
    .find(({ equipped, type }) => equipped && ["light", "medium", "heavy"].includes(type?.value));
  return (
    system.isCreature &&
    !flags.dnd5e?.ignoreArmorSpeedReduction &&
    worn?.strength > system.abilities.str.value
  );
}

export function prepareMovement(actor, rollData) {
  const { movement, exhaustion = 0 } = { ...actor.system.attributes };
  const units = (movement.units ??= game.settings.get("dnd5e", "metricLengthUnits") ? "m" : "ft");
  const speeds = speedsIn(movement);
  const stopped = (type) =>
    actor.hasConditionEffect("noMovement") || (type !== "walk" && actor.hasConditionEffect("crawl"));
  // In order, since a later formula may refer to the walking speed.
  for (const type of SPEEDS) {
    speeds[type] = stopped(type) ? 0 : Math.max(0, simplify(speeds[type], rollData));
    movement.speed = speeds.walk;
  }

  const tires = isModern() && !actor.system.traits.ci.value.has("exhaustion");
  const feet = (tires ? 5 * exhaustion : 0) + (since("6") && isOverArmoured(actor) ? 10 : 0);
  const weariness = feet / (DND5E.movementUnits[units]?.conversion ?? 1);
  const bonus = since("5.2") ? simplify(movement.bonus, rollData) : 0;
  const share = (since("6") ? movement.multiplier : 1) * (actor.hasConditionEffect("halfMovement") ? 0.5 : 1);
  // Encumbrance is tabled for feet and metres alone.
  const step = { ft: 5, m: 1.5 }[units] ?? 0;
  const load =
    step * (actor.statuses.has("heavilyEncumbered") ? 4 : actor.statuses.has("encumbered") ? 2 : 0);
  const cap = actor.statuses.has("exceedingCarryingCapacity") ? step : Infinity;
  for (const type of SPEEDS) {
    const left = speeds[type] - weariness;
    speeds[type] = left > 0 ? Math.min(cap, Math.max(0, (left + bonus) * share - load)) : 0;
  }

  const stored = speedsIn(actor._source.system.attributes?.movement ?? {}).walk || movement.fromSpecies?.walk;
  movement.speed = speeds.walk;
  movement.max = Math.max(...SPEEDS.map((type) => speeds[type]));
  movement.slowed = speeds.walk <= simplify(stored, rollData) / 2;
  speeds.jump = actor.system.abilities.str.value / 2;
}
