// The facts of a creature that dnd5e keeps.
import { asActor } from "../../../foundry/actors.mjs";
import { amount, names, natural, text, unusual, whole } from "../../../foundry/bounds.mjs";
import { readChecks } from "./checks.mjs";
import { chosenWay, readMovement } from "./movement.mjs";
import { costlyWays, ignoresDifficultTerrain } from "./terrain.mjs";

/** @import { Unreadable } from "../../../../../schemas/incoming" */

/** @type {Record<string, Unreadable["cause"]>} */
const NOT_CREATURES = { group: "group", encounter: "group", vehicle: "vehicle" };
const MOST_STATUSES = 50;

/** @param {Dnd5e.Actor} actor @returns {Unreadable["cause"] | null} Null for a creature. */
export function whyNotCreature({ type }) {
  return type === "character" || type === "npc" ? null : (NOT_CREATURES[type] ?? "not_a_creature");
}

/**
 * Polymorph drops the classes.
 * @param {Dnd5e.Actor} actor
 */
function levelOf(actor) {
  const { isPolymorphed, originalActor } = actor.flags.dnd5e ?? {};
  const original = isPolymorphed && originalActor ? asActor(game.actors.get(originalActor)) : null;
  return natural((original ?? actor).system.details?.level);
}

/** @param {Dnd5e.Actor} actor @param {TokenDocument.Implementation | null} [token] */
export function readActor(actor, token) {
  const { attributes, details, traits, resources } = actor.system;
  if (!Number.isFinite(Number(attributes.hp.value))) throw new Error("Its hit points are not a number.");
  const level = levelOf(actor);
  const npc = actor.type === "npc";
  return {
    hp: whole(attributes.hp.value),
    max_hp: natural(attributes.hp.effectiveMax ?? attributes.hp.max),
    ...readMovement(actor),
    ...(npc && typeof details.cr === "number" ? { cr: amount(details.cr) } : {}),
    ...unusual({
      size: traits.size === "med" ? "" : text(traits.size),
      statuses: names(actor.statuses, MOST_STATUSES),
      moving: token ? chosenWay(token) : undefined,
      costly_ways: token ? costlyWays(token, actor) : [],
      ignores_difficult_terrain: ignoresDifficultTerrain(actor),
      level,
      legendary_actions: npc ? natural(resources?.legact?.max) : 0,
      legendary_resistances: npc ? natural(resources?.legres?.value) : 0,
      summon: Boolean(actor.flags.dnd5e?.summon),
      checks: level ? readChecks(actor) : undefined,
    }),
  };
}
