// Writes, as the requester sees them (foundry-vtt-types client/data/client-backend, client/hooks).
// The `pre` hooks fire here alone; receive.mjs fires the others on every client.
import { Hooks } from "../core/hooks.mjs";
import { game, ui, v14 } from "../core/state.mjs";
import { diffObject, duplicate, expandObject, isEmpty } from "../core/utils.mjs";
import { receive } from "./receive.mjs";
import { worldCollection } from "./uuid.mjs";

function existing(kind, parent, id) {
  if (kind === "Actor" && parent) return parent.actor;
  const found = (parent ? parent.getEmbeddedCollection(kind) : worldCollection(kind)).get(id);
  if (!found) throw new Error(`${kind} "${id}" does not exist!`);
  return found;
}

/** An unlinked token's actor is stored as that token's delta. */
function address(kind, parent) {
  const parentUuid = parent?.uuid.replace(/(Token\.(\w+))\.Actor\.\w+/, "$1.ActorDelta.$2") ?? null;
  return { type: kind === "Actor" && parent ? "ActorDelta" : kind, parentUuid };
}

function send(kind, action, { parent, ...options }, payload) {
  if (!Object.values(payload)[0].length) return [];
  const { type, parentUuid } = address(kind, parent);
  const operation = duplicate({ ...options, ...payload, parentUuid, pack: null, modifiedTime: Date.now() });
  return new Promise((resolve, reject) => {
    game.socket.emit("modifyDocument", { type, action, operation }, (response) => {
      if (!response.error) return resolve(receive(response));
      ui.notifications.error(response.error.message);
      reject(new Error(response.error.message));
    });
  });
}

export async function create(cls, given, options) {
  const kind = cls.documentName;
  const data = [];
  for (const entry of given) {
    const draft = new cls(entry, { parent: options.parent });
    const mode = options[v14 ? "messageMode" : "rollMode"];
    if (kind === "ChatMessage" && mode) cls[v14 ? "applyMode" : "applyRollMode"](draft._source, mode);
    if (Hooks.call(`preCreate${kind}`, draft, entry, options, game.userId)) data.push(draft.toObject());
  }
  const created = await send(kind, "create", options, { data });
  await cls._afterOwnWrite("create", created);
  return created;
}

export async function update(cls, given, options) {
  const kind = cls.documentName;
  const updates = [];
  for (const entry of given) {
    const target = existing(kind, options.parent, entry._id);
    const changes = expandObject(duplicate(entry));
    if (!Hooks.call(`preUpdate${kind}`, target, changes, options, game.userId)) continue;
    let sent = options.diff === false ? changes : diffObject(target._source, changes);
    if (options.recursive === false) {
      sent = Object.fromEntries(Object.keys(sent).map((key) => [`==${key}`, changes[key]]));
    }
    const _id = kind === "Actor" && options.parent ? options.parent.id : target.id;
    if (!isEmpty(sent)) updates.push({ ...sent, ...target.constructor._consequences(target, sent), _id });
  }
  const updated = await send(kind, "update", options, { updates });
  await cls._afterOwnWrite("update", updated);
  return updated;
}

export async function remove(cls, given, options) {
  const kind = cls.documentName;
  const ids = given.filter((id) =>
    Hooks.call(`preDelete${kind}`, existing(kind, options.parent, id), options, game.userId),
  );
  const deleted = await send(kind, "delete", options, { ids });
  await cls._afterOwnWrite("delete", deleted);
  return deleted;
}
