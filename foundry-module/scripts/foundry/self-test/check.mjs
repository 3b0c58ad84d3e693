// Running one check, and the words that checks use.
import { cause } from "../bounds.mjs";

/**
 * @typedef {{name: string, status: "pass" | "fail" | "note", detail: string}} Result
 * @typedef {void | string | {note: string}} Finding Nothing or a text is a pass; a check fails by throwing.
 */

// Long enough for someone who rolls dice by hand.
const PATIENCE_MS = 60_000;

/**
 * @param {string} name
 * @param {() => Finding | Promise<Finding>} test
 * @returns {Promise<Result>}
 */
export async function check(name, test) {
  let timer;
  /** @type {Promise<never>} */
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error("Foundry did not answer within a minute.")), PATIENCE_MS);
  });
  try {
    const finding = await Promise.race([test(), late]);
    if (typeof finding === "object") return { name, status: "note", detail: finding.note };
    return { name, status: "pass", detail: finding ?? "" };
  } catch (error) {
    return { name, status: "fail", detail: cause(error) };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @template T
 * @param {Record<string, (subject: T) => Finding | Promise<Finding>>} tests By name.
 * @param {T} subject
 */
export async function checkEach(tests, subject) {
  const results = [];
  for (const [name, test] of Object.entries(tests)) results.push(await check(name, () => test(subject)));
  return results;
}

/**
 * @param {string} what
 * @param {unknown} found
 * @param {unknown} wanted
 */
export function expect(what, found, wanted) {
  const [is, should] = [JSON.stringify(found) ?? "missing", JSON.stringify(wanted) ?? "missing"];
  if (is !== should) throw new Error(`${what}: expected ${should}, found ${is}.`);
}

/**
 * Listens to some hooks for as long as an action takes.
 * @template T
 * @param {string[]} hooks
 * @param {(...args: any[]) => unknown} listener
 * @param {() => Promise<T>} action
 */
export async function listening(hooks, listener, action) {
  const untyped = /** @type {any} */ (Hooks);
  const ids = hooks.map((hook) => untyped.on(hook, listener));
  try {
    return await action();
  } finally {
    hooks.forEach((hook, index) => untyped.off(hook, ids[index]));
  }
}
