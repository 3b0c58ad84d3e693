// Phrases to plain text, by the same catalogue and the same rules as the command line.
import { list, number } from "./language/formats.mjs";
import { fill, term } from "./language/message.mjs";

/** @import { Phrase } from "../../schemas/outgoing" */
/** @typedef {string | number | Phrase | (string | Phrase)[]} Wordable */

const NAMES_SHOWN = 6;

/** @param {string} key @param {Phrase["args"]} [args] @returns {string} */
export function say(key, args = {}) {
  if (key === "term") return term(String(args.id), word(args.label));
  return fill(game.i18n.localize(`FOF.${key}`), args, word);
}

/** In a list, repeats are counted, and a long one is cut. @param {Wordable} value @returns {string} */
export function word(value) {
  if (typeof value === "number") return number(value);
  if (typeof value !== "object") return String(value);
  if (!Array.isArray(value)) return say(value.key, value.args);
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const text of value.map(word)) counts.set(text, (counts.get(text) ?? 0) + 1);
  const texts = [...counts].map(([name, count]) => (count === 1 ? name : say("list.times", { name, count })));
  if (texts.length <= NAMES_SHOWN + 1) return list(texts, "narrow");
  const more = say("list.more", { count: texts.length - NAMES_SHOWN });
  return list([...texts.slice(0, NAMES_SHOWN), more], "long");
}

/** Foundry takes a notice as markup. @param {"info" | "warn"} level @param {string} text */
export function notify(level, text) {
  ui.notifications?.[level](foundry.utils.escapeHTML(text));
}

/** Why a click did nothing. */
export class Refusal extends Error {
  /** @param {string} code @param {Phrase} reason */
  constructor(code, reason) {
    super(word(reason));
    this.code = code;
    this.reason = reason;
  }

  /** @param {string} code @param {string} key @param {Phrase["args"]} [args] */
  static because = (code, key, args = {}) => new Refusal(code, { key, args });
}

/** Tells the user why, unless someone simply got there first. @param {Promise<unknown>} work Resolves to whether it was done. */
export async function attempt(work) {
  try {
    await work;
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== "already") notify("warn", error.message);
    return false;
  }
}
