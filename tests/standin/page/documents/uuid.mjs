// foundry-vtt-types client/utils/helpers: fromUuid, fromUuidSync. In a pack they find only its own documents.
import { boot, game } from "../core/state.mjs";

export function worldCollection(kind) {
  if (kind === "Setting") return game.settings.storage.get("world");
  return kind in boot.collections ? game[boot.collections[kind]] : null;
}

export function collectionOf(kind, parent, pack) {
  if (pack) return game.packs.get(pack);
  return parent ? parent.getEmbeddedCollection(kind) : worldCollection(kind);
}

function childOf(parent, kind, id) {
  if (!parent) return worldCollection(kind)?.get(id);
  if (parent.documentName === "Token" && kind.startsWith("Actor")) return parent.actor;
  if (kind === "Activity") return parent.system.activities?.get(id);
  const field = boot.embedded[parent.documentName]?.[kind];
  return field && parent[field].get(id);
}

function inPack(uuid) {
  const [, owner, name, , id, ...embedded] = uuid.split(".");
  return { pack: embedded.length ? undefined : game.packs.get(`${owner}.${name}`), id };
}

export function fromUuidSync(uuid, { relative = null } = {}) {
  if (!uuid) return null;
  if (uuid.startsWith("Compendium.")) {
    const { pack, id } = inPack(uuid);
    return pack?.get(id) ?? pack?.index.get(id) ?? null;
  }
  const parts = uuid.replace(/^\./, "").split(".");
  let found = uuid.startsWith(".") ? relative : null;
  while (parts.length) {
    found = childOf(found, parts.shift(), parts.shift());
    if (!found) return null;
  }
  return found;
}

export async function fromUuid(uuid, options) {
  if (!uuid?.startsWith("Compendium.")) return fromUuidSync(uuid, options);
  const { pack, id } = inPack(uuid);
  return (await pack?.getDocument(id)) ?? null;
}
