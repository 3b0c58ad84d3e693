// A creature's speeds: as they are, as they would be with nothing slowing it, and what changes them.
import { amount, MOST_LISTED, names, unusual } from "../../../foundry/bounds.mjs";
import { changesOf, typeOf } from "../../../foundry/generation.mjs";
import { edition, worldUnits } from "../settings.mjs";
import { isAtLeast } from "../version.mjs";
import { baseSpeed, speedChange, WAYS } from "./speed-changes.mjs";
import { bearsOnSpeed, speedsOf, speedsWithout } from "./speeds.mjs";

/** @import { CreatureFacts, MovementChange } from "../../../../../schemas/incoming" */

const UNITS = /** @type {const} */ (["ft", "m", "mi", "km"]);
const BURDENS = new Set(["exhaustion", "encumbered", "heavilyEncumbered", "exceedingCarryingCapacity"]);
const SLOWING_EFFECTS = ["noMovement", "halfMovement", "crawl"];
const MOST_REMEMBERED = 1_000;

/**
 * Preparing a copy of an actor takes milliseconds, so the result is cached under everything that speed depends
 * on. A horde under one spell then needs one copy, and a wound needs no new one.
 * @type {Map<string, Pick<CreatureFacts, "normal_speeds" | "unafraid_speeds" | "estimated">>}
 */
const remembered = new Map();

/** @param {string} status */
function slows(status) {
  const { conditionEffects, conditionTypes } = CONFIG.DND5E;
  if (BURDENS.has(status) || conditionTypes[status]?.reduction?.speed) return true;
  return SLOWING_EFFECTS.some((key) => conditionEffects[key]?.has(status));
}

/** @param {Dnd5e.Source | undefined} stored An effect's `system`, or one of its changes. */
const hasCondition = (stored) => Boolean(stored?.conditions) && stored?.conditions !== "{}";

/**
 * From dnd5e 6 an effect or a change can have a condition, and dnd5e marks the changes that it lets through.
 * @param {Dnd5e.Effect} effect
 */
function appliedChanges(effect) {
  const stored = isAtLeast("6") ? effect._source.system : undefined;
  return changesOf(effect).filter(
    (change, index) => change.applied || !(hasCondition(stored) || hasCondition(stored?.changes?.[index])),
  );
}

/** @param {Dnd5e.Actor} actor */
function activeChanges(actor) {
  return actor.appliedEffects.flatMap((effect) =>
    appliedChanges(effect).flatMap((change) => {
      const found = speedChange(change, actor);
      if (!found) return [];
      const written = [change.key, typeOf(change), change.value, change.priority];
      return { ...found, effect: effect.id, statuses: names(effect.statuses, 100), written };
    }),
  );
}

/**
 * One entry for each effect and multiplier.
 * @param {ReturnType<typeof activeChanges>} changes
 */
function summarise(changes) {
  /** @type {Map<string, MovementChange>} */
  const entries = new Map();
  for (const { effect, ways, multiplier, statuses } of changes) {
    const key = `${effect} ${multiplier} ${statuses}`;
    const earlier = entries.get(key)?.ways ?? [];
    entries.set(key, {
      ways: WAYS.filter((way) => ways.includes(way) || earlier.includes(way)),
      ...(multiplier === null ? {} : { multiplier: amount(multiplier) }),
      ...unusual({ statuses }),
    });
  }
  return [...entries.values()].slice(0, MOST_LISTED);
}

/**
 * @param {Fof.Speeds} speeds
 * @param {(way: Fof.Way) => number | undefined} other
 * @returns {Fof.Speeds}
 */
function atLeast(speeds, other) {
  const entries = WAYS.map((way) => [way, Math.max(speeds[way] ?? 0, amount(other(way)))]);
  return Object.fromEntries(entries.filter(([, speed]) => speed));
}

/**
 * @param {Dnd5e.Actor} actor
 * @param {Fof.Speeds} speeds
 * @param {boolean} afraid Fear changes its movement.
 */
function otherSpeeds(actor, speeds, afraid) {
  /** @param {Fof.Speeds} normal */
  const ifFaster = (normal) => (WAYS.some((way) => normal[way] !== speeds[way]) ? normal : undefined);
  try {
    const free = speedsWithout(actor, {
      status: slows,
      change: (change) => !!speedChange(change, actor)?.lowers,
    });
    /** @type {import("./speeds.mjs").Omission} */
    const fear = {
      status: () => false,
      change: (change, statuses) => statuses.includes("frightened") && !!speedChange(change, actor),
    };
    return unusual({
      normal_speeds: ifFaster(atLeast(speeds, (way) => free[way])),
      unafraid_speeds: afraid ? speedsWithout(actor, fear) : undefined,
    });
  } catch {
    const normal = atLeast(speeds, (way) => baseSpeed(actor, way));
    return unusual({
      normal_speeds: ifFaster(normal),
      unafraid_speeds: afraid ? normal : undefined,
      estimated: true,
    });
  }
}

/**
 * @param {Dnd5e.Actor} actor
 * @param {Fof.Speeds} speeds
 * @param {ReturnType<typeof activeChanges>} changes
 */
function rememberedSpeeds(actor, speeds, changes) {
  const { exhaustion } = actor.system.attributes;
  const statuses = [...actor.statuses].filter(slows);
  const afraid = changes.some((change) => change.statuses.includes("frightened"));
  if (!exhaustion && !statuses.length && !afraid && !changes.some((change) => change.lowers)) return {};
  const key = JSON.stringify([
    [actor.id, edition(), actor.system.details.level, exhaustion, statuses, speeds],
    actor._source.system.attributes?.movement,
    [actor.system.abilities.str?.value, actor.items.filter(bearsOnSpeed).map(({ id }) => id)],
    WAYS.map((way) => baseSpeed(actor, way)),
    changes.map((change) => [change.written, change.statuses]),
  ]);
  if (!remembered.has(key)) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(key, otherSpeeds(actor, speeds, afraid));
  }
  return remembered.get(key);
}

/** @param {Dnd5e.Actor} actor */
export function readMovement(actor) {
  const { units: own } = actor.system.attributes.movement;
  const written = own === null || own === "" ? worldUnits() : own;
  const units = UNITS.find((known) => known === written);
  if (!units) throw new Error(`Its speed is in an unknown unit, "${written}".`);
  const speeds = speedsOf(actor);
  const changes = activeChanges(actor);
  return {
    speeds,
    ...unusual({ units: units === "ft" ? undefined : units, movement_changes: summarise(changes) }),
    ...rememberedSpeeds(actor, speeds, changes),
  };
}

/**
 * The stored action is read, since the prepared one falls back on a default that nobody chose.
 * @param {TokenDocument.Implementation} token
 */
export function chosenWay(token) {
  const action = token._source.movementAction;
  return action === "crawl" ? "walk" : WAYS.find((way) => way === action);
}
