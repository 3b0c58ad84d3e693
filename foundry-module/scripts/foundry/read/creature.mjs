// One creature's facts, from its actor and, where it has them, its token and its combatant.
import { amount, cause, MOST_USERS, name, names, natural, text, unusual, whole } from "../bounds.mjs";
import { MODULE_ID } from "../id.mjs";
import { asActor, baseOf } from "../system.mjs";
import { readChecks } from "./checks.mjs";
import { chosenWay, readMovement } from "./movement.mjs";
import { costlyWays, ignoresDifficultTerrain } from "./terrain.mjs";

/** @import { CreatureFacts, Unreadable } from "../../../../schemas/incoming" */

/**
 * @typedef {object} Subject
 * @property {string} key
 * @property {unknown} name
 * @property {Dnd5e.Actor | null} actor
 * @property {TokenDocument.Implementation | null} [token]
 * @property {Combatant.Implementation} [combatant]
 */

/** @type {Record<number, CreatureFacts["disposition"]>} */
const DISPOSITIONS = { [-2]: "secret", [-1]: "hostile", 0: "neutral", 1: "friendly" };
/** @type {Record<string, Unreadable["cause"]>} */
const NOT_CREATURES = { group: "group", encounter: "group", vehicle: "vehicle" };
const NAME_SHOWN_TO_ALL = [30, 50]; // on hover, and always
const MOST_STATUSES = 50;

/**
 * Polymorph drops the classes.
 * @param {Dnd5e.Actor} actor
 */
function levelOf(actor) {
  const { isPolymorphed, originalActor } = actor.flags.dnd5e ?? {};
  const original = isPolymorphed && originalActor ? asActor(game.actors.get(originalActor)) : null;
  return natural((original ?? actor).system.details?.level);
}

/** @param {Dnd5e.Actor} actor @param {User.Implementation[]} players */
function ownersOf(actor, players) {
  const owners = players.filter((user) => actor.testUserPermission(user, "OWNER"));
  return names(
    owners.map((user) => user.id),
    MOST_USERS,
  );
}

/**
 * @param {Subject} subject
 * @param {Dnd5e.Actor} actor
 * @param {User.Implementation[]} players
 * @returns {CreatureFacts}
 */
function factsOf({ key, name: given, token, combatant }, actor, players) {
  const { attributes, details, traits, resources } = actor.system;
  if (!Number.isFinite(Number(attributes.hp.value))) throw new Error("Its hit points are not a number.");
  const look = token ?? actor.prototypeToken;
  const disposition = DISPOSITIONS[look.disposition] ?? "neutral";
  const tags = baseOf(actor).flags[MODULE_ID];
  const level = levelOf(actor);
  const npc = actor.type === "npc";
  return {
    key: name(key),
    name: name(given),
    actor: name(actor.uuid),
    hp: whole(attributes.hp.value),
    max_hp: natural(attributes.hp.effectiveMax ?? attributes.hp.max),
    disposition,
    ...readMovement(actor),
    ...(npc && typeof details.cr === "number" ? { cr: amount(details.cr) } : {}),
    ...unusual({
      combatant: combatant?.id,
      size: traits.size === "med" ? "" : text(traits.size),
      colossal: tags?.colossal === true,
      monstrous: tags?.monstrous === true,
      statuses: names(actor.statuses, MOST_STATUSES),
      moving: token ? chosenWay(token) : undefined,
      costly_ways: token ? costlyWays(token, actor) : [],
      ignores_difficult_terrain: ignoresDifficultTerrain(actor),
      level,
      legendary_actions: npc ? natural(resources?.legact?.max) : 0,
      legendary_resistances: npc ? natural(resources?.legres?.value) : 0,
      owners: ownersOf(actor, players),
      hidden: Boolean(token?.hidden || combatant?.hidden),
      name_hidden: disposition === "secret" || !NAME_SHOWN_TO_ALL.includes(look.displayName),
      defeated: Boolean(combatant?.isDefeated) || actor.statuses.has("dead"),
      summon: Boolean(actor.flags.dnd5e?.summon),
      checks: level ? readChecks(actor) : undefined,
    }),
  };
}

/**
 * @param {Subject} subject
 * @param {User.Implementation[]} players
 * @returns {CreatureFacts | Unreadable}
 */
export function readCreature(subject, players) {
  const { actor } = subject;
  const label = () => ({ key: name(subject.key), name: name(subject.name) });
  if (!actor) return { ...label(), cause: "no_actor" };
  if (actor.type !== "character" && actor.type !== "npc") {
    return { ...label(), cause: NOT_CREATURES[actor.type] ?? "not_a_creature" };
  }
  try {
    return factsOf(subject, actor, players);
  } catch (error) {
    return { ...label(), cause: "odd_data", detail: cause(error) };
  }
}
