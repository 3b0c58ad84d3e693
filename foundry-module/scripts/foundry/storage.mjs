// The module's own files and Setting documents.
import { orElse } from "./bounds.mjs";
import { MODULE_ID } from "./id.mjs";

const ANSWER_MS = 10_000;

/** A release's zip has Python in it, and its manifest says so. A checkout or a wheel has none. */
export function hasRuntime() {
  const flags = /** @type {Record<string, {runtime?: unknown}>} */ (game.modules.get(MODULE_ID)?.flags);
  return flags[MODULE_ID]?.runtime === true;
}

/** Foundry reads the first. @param {string} key @returns {Setting.Implementation[]} */
function documents(key) {
  const stored = /** @type {foundry.documents.collections.WorldSettings} */ (
    game.settings.storage.get("world")
  );
  return stored.filter((each) => each.key === `${MODULE_ID}.${key}` && !each.user);
}

/** Two tabs that set a new key at once make two documents, and a later page might read the other. @param {string} key */
export async function dropRepeats(key) {
  await Promise.allSettled(
    documents(key)
      .slice(1)
      .map((each) => each.delete()),
  );
}

/** For a setting that is no longer registered. If it is no JSON, this is its text. @param {string} key @returns {unknown} */
export function storedSetting(key) {
  const text = documents(key)[0]?._source.value;
  return orElse(() => JSON.parse(String(text)), text);
}

/** @param {string} key */
export async function deleteSetting(key) {
  for (const each of documents(key)) await each.delete();
}

/** @param {string} key @returns {Promise<{key: string, user: string | null, value: string}[] | undefined>} */
const fromServer = (key) =>
  new Promise((resolve) => {
    const request = { type: "Setting", action: "get", operation: { query: { key: `${MODULE_ID}.${key}` } } };
    game.socket.emit("modifyDocument", request, (/** @type {any} */ answer) => resolve(answer?.result));
    setTimeout(resolve, ANSWER_MS);
  });

/** Whether this page has the server's value of each world setting. Any doubt is a no. @param {string[]} keys */
export async function matchesServer(keys) {
  const same = async (/** @type {string} */ key) => {
    const stored = await fromServer(key);
    return (
      Array.isArray(stored) && stored.find((each) => !each.user)?.value === documents(key)[0]?._source.value
    );
  };
  return (await Promise.all(keys.map(same))).every(Boolean);
}
