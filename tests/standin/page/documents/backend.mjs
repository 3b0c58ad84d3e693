// Writes, as the requester sees them (foundry-vtt-types client/data/client-backend, client/hooks).
// The `pre` hooks fire here alone; receive.mjs fires the others on every client.
import { Hooks } from "../core/hooks.mjs";
import { game, switches, ui, v14 } from "../core/state.mjs";
import { stern } from "../core/stern.mjs";
import { diffObject, duplicate, expandObject, isEmpty } from "../core/utils.mjs";
import { receive } from "./receive.mjs";
import { collectionOf } from "./uuid.mjs";

function existing(kind, { parent, pack }, id) {
  if (kind === "Actor" && parent) return parent.actor;
  const found = collectionOf(kind, parent, pack).get(id);
  if (!found) throw new Error(`${kind} "${id}" does not exist!`);
  return found;
}

/** An unlinked token's actor is stored as that token's delta. */
function address(kind, parent) {
  const parentUuid = parent?.uuid.replace(/(Token\.(\w+))\.Actor\.\w+/, "$1.ActorDelta.$2") ?? null;
  return { type: kind === "Actor" && parent ? "ActorDelta" : kind, parentUuid };
}

/** client/helpers/socket-interface: a refusal is shown, and rejects. `handle` runs before any later event. */
export function dispatch(event, request, handle = (response) => response) {
  return new Promise((resolve, reject) => {
    game.socket.emit(event, request, (response) => {
      if (!response.error) return resolve(handle(response));
      ui.notifications.error(response.error.message);
      reject(new Error(response.error.message));
    });
  });
}

/** common/abstract/backend. `get` asks the server, and neither reads nor fills any cache. */
export const database = stern("Document.database", {
  async get(cls, operation) {
    const request = { type: cls.documentName, action: "get", operation };
    const { result } = await dispatch("modifyDocument", request);
    return operation.index ? result : result.map((source) => new cls(source, { pack: operation.pack }));
  },
});

async function openPack(id, documentIds = []) {
  const pack = game.packs.get(id, { strict: true });
  if (pack.locked) throw new Error(`The compendium pack ${id} is locked`);
  const missing = documentIds.filter((each) => !pack.has(each));
  if (missing.length && switches.pack_writes_fetch) await pack.getDocuments({ _id__in: missing });
}

function send(kind, action, { parent, ...options }, payload) {
  if (!Object.values(payload)[0].length) return [];
  const { type, parentUuid } = address(kind, parent);
  const operation = duplicate({ pack: null, ...options, ...payload, parentUuid, modifiedTime: Date.now() });
  return dispatch("modifyDocument", { type, action, operation }, receive);
}

export async function create(cls, given, options) {
  const kind = cls.documentName;
  if (options.pack) await openPack(options.pack);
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
  if (options.pack)
    await openPack(
      options.pack,
      given.map(({ _id }) => _id),
    );
  const updates = [];
  for (const entry of given) {
    const target = existing(kind, options, entry._id);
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
  if (options.pack) await openPack(options.pack, given);
  const ids = given.filter((id) =>
    Hooks.call(`preDelete${kind}`, existing(kind, options, id), options, game.userId),
  );
  const deleted = await send(kind, "delete", options, { ids });
  await cls._afterOwnWrite("delete", deleted);
  return deleted;
}
