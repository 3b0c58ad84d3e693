// The only thing that Foundry's server keeps from players is a private folder's listing. So each key is the
// name of a folder in there: any GM can find it, on any computer, and it is in the world's backups.
import { MODULE_ID } from "./id.mjs";

// The Forge gives each user a library of their own, which other GMs and the world's backups do not get.
export const onTheForge = () => Boolean(Reflect.get(globalThis, "ForgeVTT")?.usingTheForge);

const picker = () => foundry.applications.apps.FilePicker.implementation;
const folder = () => `worlds/${game.world.id}/${MODULE_ID}`;

/** A folder that is missing, or may not be listed, has no names. */
export async function peekAtKeyFolder() {
  try {
    const listing = await picker().browse("data", folder());
    const names = listing.dirs.map((path) => path.split("/").findLast(Boolean) ?? "");
    return { exists: true, names, isPrivate: Boolean(listing.private) && !onTheForge() };
  } catch {
    return { exists: false, names: [], isPrivate: false };
  }
}

/** Privacy stays behind when a world moves to another server, so it is set again whenever it is missing. */
export async function readKeyFolder() {
  const found = await peekAtKeyFolder();
  if (!found.exists || found.isPrivate || onTheForge()) return found;
  await picker()
    .configurePath("data", folder(), /** @type {object} */ ({ private: true }))
    .catch(() => {});
  return peekAtKeyFolder();
}

/** Foundry refuses a folder that exists, and the next look shows any other failure. @param {string} path */
const create = (path) =>
  picker()
    .createDirectory("data", path)
    .catch(() => {});

/**
 * No name is written until the folder is known to be private.
 * @param {string[]} names
 * @returns {Promise<boolean>} Whether the folder now has them all.
 */
export async function keepInKeyFolder(names) {
  if (onTheForge()) return false;
  await create(folder());
  const before = await readKeyFolder();
  if (!before.isPrivate) return false;
  for (const name of names) if (!before.names.includes(name)) await create(`${folder()}/${name}`);
  const after = await readKeyFolder();
  return names.every((name) => after.names.includes(name));
}
