// Applies a `modifyDocument` result, then fires the hooks that every client gets (client/hooks).
import { Hooks } from "../core/hooks.mjs";
import { boot, classes, game, switches } from "../core/state.mjs";
import { deepClone, mergeObject } from "../core/utils.mjs";
import { fromUuidSync, worldCollection } from "./uuid.mjs";

const patch = (source, changes) => mergeObject(source, deepClone(changes), { performDeletions: true });
const isSynthetic = (parent) => parent.documentName === "Actor" && parent.isToken;

/** The stored list that holds a parent's children. For an unlinked token's actor, that is in the delta. */
function storedList(parent, kind) {
  const field = boot.embedded[parent.documentName][kind];
  return (isSynthetic(parent) ? parent.token._source.delta : storedSource(parent))[field];
}

/** A delta adopts an inherited document on its first edit, as the server's does. */
function storedSource(document) {
  if (!document.parent) return document._source;
  const list = storedList(document.parent, document.documentName);
  if (!list.some(({ _id }) => _id === document.id)) list.push(document.toObject());
  return list.find(({ _id }) => _id === document.id);
}

function replace(list, id, ...entries) {
  list.splice(0, list.length, ...list.filter(({ _id }) => _id !== id), ...entries);
}

function store(kind, action, parent, entry) {
  const collection = parent ? parent.getEmbeddedCollection(kind) : worldCollection(kind);
  if (action === "update") patch(storedSource(collection.get(entry._id)), entry);
  else if (parent && action === "create") replace(storedList(parent, kind), entry._id, entry);
  else if (action === "create") collection.set(entry._id, new classes[kind](entry, { stored: true }));
  else if (!parent) collection.delete(entry);
  else {
    const inherited = isSynthetic(parent) && parent.token.baseActor.getEmbeddedCollection(kind).has(entry);
    replace(storedList(parent, kind), entry, ...(inherited ? [{ _id: entry, _tombstone: true }] : []));
  }
}

/** Prepare again whatever the write can have changed. */
function refresh(documents, parent, action) {
  let root = parent;
  while (root?.parent && root.documentName !== "Token") root = root.parent;
  const inPlace = !root || (action === "update" && documents[0].documentName === "Token");
  const changed = inPlace ? documents : [root];
  for (const document of changed) document.reset();
  const actors = changed.filter(({ documentName }) => documentName === "Actor").map(({ id }) => id);
  for (const scene of actors.length ? game.scenes : []) {
    for (const token of scene.tokens) if (actors.includes(token.actorId)) token.reset();
  }
}

function receiveDelta({ operation, result: [{ _id, ...changes }], userId }, token) {
  patch(token._source.delta, { _id, ...changes });
  token.reset();
  if (switches.actor_delta_hook) Hooks.callAll("updateActorDelta", token.delta, changes, operation, userId);
  Hooks.callAll("updateActor", token.actor, { ...changes, _id: token.actorId }, operation, userId);
  return [token.actor];
}

/** A page that has not cached a document hears of no change to it, and its index goes stale (issue 12212). */
function receiveInPack({ type: kind, action, operation, result, userId }) {
  const pack = game.packs.get(operation.pack);
  const heard = result.filter((entry) => action === "create" || pack.has(entry._id ?? entry));
  return heard.map((entry) => {
    const id = entry._id ?? entry;
    const document = action === "create" ? new classes[kind](entry, { pack: operation.pack }) : pack.get(id);
    if (action === "update") patch(document._source, entry);
    document.reset();
    if (action === "delete") pack.delete(id);
    else pack.set(id, document);
    Hooks.callAll(`${action}${kind}`, document, ...(action === "update" ? [entry] : []), operation, userId);
    return document;
  });
}

export function receive(response) {
  const { type: kind, action, operation, result, userId } = response;
  if (operation.pack) return receiveInPack(response);
  const parent = fromUuidSync(operation.parentUuid);
  if (kind === "ActorDelta") return receiveDelta(response, parent);
  const collection = parent ? parent.getEmbeddedCollection(kind) : worldCollection(kind);
  const lookUp = () => result.map((entry) => collection.get(entry._id ?? entry));
  const combat =
    kind === "Combat" && action === "update" ? lookUp()[0] : kind === "Combatant" ? parent : null;
  const prior = combat?.current;

  const doomed = action === "delete" ? lookUp() : null;
  for (const entry of result) store(kind, action, parent, entry);
  refresh(doomed ?? lookUp(), parent, action);
  const documents = doomed ?? lookUp();

  const options = { ...operation, parent };
  for (const [index, document] of documents.entries()) {
    const changes = action === "update" ? [result[index]] : [];
    Hooks.callAll(`${action}${kind}`, document, ...changes, options, userId);
  }
  combat?._afterWrite(prior, kind, userId);
  return documents;
}
