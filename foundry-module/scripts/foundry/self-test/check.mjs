// Running one check, and the words that checks use.
import { cause } from "../bounds.mjs";
import { within } from "../promises.mjs";

/**
 * @typedef {{name: string, status: "pass" | "fail" | "note", detail: string}} Result
 * @typedef {void | string | {note: string}} Finding Nothing or a text is a pass; a check fails by throwing.
 */

// Long enough for someone who rolls dice by hand.
const PATIENCE_MS = 60_000;

function giveUp() {
  throw new Error("Foundry did not answer within a minute.");
}

/**
 * @param {string} name
 * @param {() => Finding | Promise<Finding>} test
 * @returns {Promise<Result>}
 */
export async function check(name, test) {
  try {
    const finding = await within(PATIENCE_MS, test(), giveUp);
    if (typeof finding === "object") return { name, status: "note", detail: finding.note };
    return { name, status: "pass", detail: finding ?? "" };
  } catch (error) {
    return { name, status: "fail", detail: cause(error) };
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
