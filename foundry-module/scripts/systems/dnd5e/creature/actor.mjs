// The facts of a creature that dnd5e keeps.
import { amount, names, natural, orElse, text, unusual, whole } from "../../../foundry/bounds.mjs";
import { displacedConcentration, concentrationName } from "../concentration.mjs";
import { numberIn } from "../fields.mjs";
import { originalOf } from "../shapes.mjs";
import { readChecks } from "./checks.mjs";
import { chosenWay, readMovement } from "./movement.mjs";
import { costlyWays, ignoresDifficultTerrain } from "./terrain.mjs";

/** @import { CreatureFacts, Unreadable } from "../../../../../schemas/incoming" */

/** @typedef {NonNullable<CreatureFacts["unknown"]>[number]} Part */

/** @type {Record<string, Unreadable["cause"]>} */
const NOT_CREATURES = { group: "group", encounter: "group", vehicle: "vehicle" };
const MOST_STATUSES = 50;
const MOST_SENSES = 20;
// These stand in for required facts that cannot be read. With 0 hit points the creature would count as down.
const PLACEHOLDERS = { hp: 1, max_hp: 1, speeds: {} };

/** @param {Dnd5e.Actor} actor @returns {Unreadable["cause"] | null} Null for a creature. */
export function whyNotCreature({ type }) {
  return type === "character" || type === "npc" ? null : (NOT_CREATURES[type] ?? "not_a_creature");
}

/**
 * Polymorph drops the classes, so the level is the true form's.
 * @param {Dnd5e.Actor} actor
 */
function levelOf(actor) {
  const original = originalOf(actor) ?? actor;
  if (original.type === "npc" && !original.items.some((item) => item.type === "class")) return 0;
  return natural(numberIn(original.system.details.level));
}

/** @param {Dnd5e.Actor} actor @param {"legact" | "legres"} key @param {"max" | "value"} count */
const legendary = ({ type, system }, key, count) =>
  type === "npc" ? natural(numberIn(system.resources?.[key]?.[count])) : 0;

/**
 * Each reader throws if it cannot read its part.
 * @type {Record<Part, (actor: Dnd5e.Actor, token: TokenDocument.Implementation | null | undefined, read: Partial<CreatureFacts>) => Partial<CreatureFacts>>}
 */
const PARTS = {
  hp({ system }) {
    const { value, effectiveMax } = system.attributes.hp;
    return { hp: whole(numberIn(value)), max_hp: natural(numberIn(effectiveMax)) };
  },
  speed: readMovement,
  size({ system: { traits } }) {
    if (typeof traits.size !== "string" || !text(traits.size)) throw new TypeError("It has no size.");
    return traits.size === "med" ? {} : { size: text(traits.size) };
  },
  level: (actor) => unusual({ level: levelOf(actor) }),
  cr: ({ type, system }) =>
    type === "npc" && system.details.cr !== null ? { cr: amount(numberIn(system.details.cr)) } : {},
  legendary_actions: (actor) => unusual({ legendary_actions: legendary(actor, "legact", "max") }),
  legendary_resistances: (actor) => unusual({ legendary_resistances: legendary(actor, "legres", "value") }),
  statuses({ statuses }) {
    // Under another id, a frightened creature would pass for a brave one.
    if (!("frightened" in CONFIG.DND5E.conditionTypes)) throw new TypeError("The conditions have other ids.");
    return unusual({ statuses: names(statuses, MOST_STATUSES) });
  },
  terrain: (actor, token) =>
    unusual({
      costly_ways: token ? costlyWays(token, actor) : [],
      ignores_difficult_terrain: ignoresDifficultTerrain(actor),
    }),
  checks: (actor, _token, { level }) =>
    level || actor.type === "character" ? { checks: readChecks(actor) } : {},
};

/** dnd5e 5.3 moved the ranges into a field of their own. @param {Dnd5e.Actor} actor */
function sensesOf({ system }) {
  const { senses = {} } = system.attributes;
  const ranges = Object.entries(senses.ranges ?? senses);
  return ranges.filter(([, range]) => typeof range === "number" && range > 0).map(([sense]) => sense);
}

/**
 * No modifier needs these, so the GM is not asked for one that cannot be read.
 * @type {((actor: Dnd5e.Actor) => Partial<CreatureFacts>)[]}
 */
const EXTRAS = [
  ({ system }) => ({ creature_type: text(system.details.type?.value) }),
  ({ type, system }) => ({ xp: type === "npc" ? natural(system.details.xp?.value) : 0 }),
  ({ system }) => ({ strength: natural(system.abilities.str?.value) }),
  ({ system }) => ({ intelligence: natural(system.abilities.int?.value) }),
  ({ system }) => ({ immunities: names(system.traits.ci.value, MOST_STATUSES) }),
  (actor) => ({ senses: names(sensesOf(actor), MOST_SENSES) }),
  (actor) => ({ concentration: concentrationName(actor, displacedConcentration(actor)) }),
];

/** @param {Dnd5e.Actor} actor @returns {Partial<CreatureFacts>} */
const extrasOf = (actor) => Object.assign({}, ...EXTRAS.map((read) => orElse(() => read(actor), {})));

/**
 * A part that cannot be read is named in `unknown`, for the GM to type, and costs none of the others.
 * @param {Dnd5e.Actor} actor
 * @param {TokenDocument.Implementation | null} [token]
 */
export function readActor(actor, token) {
  /** @type {Partial<CreatureFacts> & Pick<CreatureFacts, keyof typeof PLACEHOLDERS>} */
  const facts = { ...PLACEHOLDERS };
  /** @type {Part[]} */
  const unknown = [];
  for (const part of /** @type {Part[]} */ (Object.keys(PARTS))) {
    try {
      Object.assign(facts, PARTS[part](actor, token, facts));
    } catch {
      unknown.push(part);
    }
  }
  const moving = token ? chosenWay(token) : undefined;
  const summon = Boolean(actor.flags.dnd5e?.summon);
  return { ...facts, ...unusual({ moving, summon, ...extrasOf(actor), unknown }) };
}
