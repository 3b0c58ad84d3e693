// One creature's facts, from its actor and, where it has them, its token and its combatant.
import { isDefence, isStock, readActor, whyNotCreature } from "../systems/dnd5e/index.mjs";
import { asActor, baseOf } from "./actors.mjs";
import { cause, MOST_USERS, name, names, text, unusual } from "./bounds.mjs";
import { fleesWhen } from "./flees-when.mjs";
import { MODULE_ID } from "./id.mjs";
import { mountOf } from "./rideable.mjs";
import { isShared } from "./shared-actors.mjs";
import { players } from "./table.mjs";
import { trackerTellsNames } from "./tracker-names.mjs";

/** @import { CreatureFacts, Unreadable } from "../../../schemas/incoming" */

/**
 * @typedef {object} Subject
 * @property {string} key
 * @property {unknown} name
 * @property {Dnd5e.Actor | null} actor
 * @property {TokenDocument.Implementation | null} [token]
 * @property {Combatant.Implementation} [combatant] The turn under which it is listed.
 * @property {Combatant.Implementation[]} [turns] All of its turns.
 * @property {boolean} [hasTwin] Another creature in the combat is made from the same actor.
 */

/** @type {Record<number, CreatureFacts["disposition"]>} */
const DISPOSITIONS = { [-2]: "secret", [-1]: "hostile", 0: "neutral", 1: "friendly" };
const NAME_SHOWN_TO_ALL = [30, 50]; // on hover, and always

/** @param {Dnd5e.Actor} actor */
function ownersOf(actor) {
  const owners = players().filter((user) => actor.testUserPermission(user, "OWNER"));
  const ids = owners.map((user) => user.id);
  return names(ids, MOST_USERS);
}

/** @param {{displayName: number}} look */
const showsName = ({ displayName }) => NAME_SHOWN_TO_ALL.includes(displayName);

/**
 * "Goblin", for Goblin 3 or Angry Goblin. Players may be told it, so a token has none if the GM has given it
 * another name, or hidden one that its prototype shows: it may be in disguise.
 * @param {Dnd5e.Actor} actor
 * @param {{name?: string | null, actorLink: boolean, displayName: number}} look The token, or else the prototype.
 */
function kindName(actor, look) {
  const usual = baseOf(actor).prototypeToken;
  const isOneOfMany = !usual.actorLink && !look.actorLink && isStock(actor);
  const isDisguised = !text(look.name).includes(text(usual.name)) || (showsName(usual) && !showsName(look));
  return isOneOfMany && !isDisguised ? text(usual.name) : "";
}

/**
 * @param {Subject} subject
 * @param {Dnd5e.Actor} actor
 * @returns {CreatureFacts}
 */
function factsOf(subject, actor) {
  const { key, name: given, token, combatant, turns = [] } = subject;
  const sheet = readActor(actor, token);
  // An effect that is switched off still counts, or we would put it back against the GM's wish.
  const defended = actor.effects.some(({ flags }) => isDefence(flags[MODULE_ID]));
  const look = token ?? actor.prototypeToken;
  const disposition = DISPOSITIONS[look.disposition] ?? "neutral";
  const tags = baseOf(actor).flags[MODULE_ID];
  return {
    key: name(key),
    name: name(given),
    actor: name(actor.uuid),
    disposition,
    ...sheet,
    ...(sheet.level ? { defended } : {}),
    ...unusual({
      combatant: combatant?.id,
      kind: text(baseOf(actor).id),
      kind_name: disposition === "secret" ? "" : kindName(actor, look),
      rides: token ? mountOf(token)?.uuid : undefined,
      colossal: tags?.colossal === true,
      monstrous: tags?.monstrous === true,
      flees: fleesWhen(actor),
      owners: ownersOf(actor),
      owned_by_all: actor.ownership.default === CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER,
      hidden: Boolean(token?.hidden || (turns.length && turns.every((turn) => turn.hidden))),
      name_hidden: disposition === "secret" || !(showsName(look) || (combatant && trackerTellsNames())),
      defeated: turns.some((turn) => turn.isDefeated) || actor.statuses.has("dead"),
      shared: isShared(subject, actor, Boolean(sheet.level)),
    }),
  };
}

/**
 * @param {Subject} subject
 * @returns {CreatureFacts | Unreadable}
 */
export function readCreature(subject) {
  const { actor } = subject;
  const label = () => ({ key: name(subject.key), name: name(subject.name) });
  if (!actor) return { ...label(), cause: "no_actor" };
  const other = whyNotCreature(actor);
  if (other) return { ...label(), cause: other };
  try {
    return factsOf(subject, actor);
  } catch (error) {
    return { ...label(), cause: "odd_data", detail: cause(error) };
  }
}

/**
 * @param {TokenDocument.Implementation | Combatant.Implementation} holder
 * @param {Omit<Subject, "name" | "actor">} subject
 * @returns {CreatureFacts | Unreadable}
 */
export function readActorOf(holder, subject) {
  try {
    return readCreature({ ...subject, name: holder.name, actor: asActor(holder.actor) });
  } catch (error) {
    // An unlinked token builds its actor when first asked, which bad data can fail.
    return { key: subject.key, name: name(subject.token?.name), cause: "odd_data", detail: cause(error) };
  }
}

/** @param {TokenDocument.Implementation} token */
export const readToken = (token) => readActorOf(token, { key: token.uuid, token });
