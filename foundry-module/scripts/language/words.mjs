// Phrases to plain text, by the same catalogue and the same rules as the command line.
import { figure, list, locale, number } from "./formats.mjs";
import { isolate } from "./isolation.mjs";
import { fill, term } from "./message.mjs";

/** @import { Phrase } from "../../../schemas/outgoing" */
/** @typedef {Phrase["args"][string]} Wordable */

const NAMES_SHOWN = 6;

/** @param {string} key @param {Phrase["args"]} [args] @returns {string} */
export function say(key, args = {}) {
  if (key === "term") return term(String(args.id), word(args.label));
  if (key === "capital") return word(args.text).replace(/^./u, (first) => first.toLocaleUpperCase(locale()));
  return fill(game.i18n.localize(`FOF.${key}`), args, inSentence);
}

/** A list that is a sentence's subject ends with "and". @param {Wordable} value @param {boolean} isSubject */
const inSentence = (value, isSubject) =>
  isSubject && Array.isArray(value) ? listed(value, "long") : word(value);

/** @param {Wordable} value @returns {string} */
export function word(value) {
  if (typeof value === "number") return number(value);
  if (typeof value !== "object") return isolate(String(value));
  if (!Array.isArray(value)) return "style" in value ? figure(value) : say(value.key, value.args);
  return listed(value, "narrow");
}

/**
 * Repeats are counted, and a long list is cut.
 * @param {Wordable[]} value
 * @param {"narrow" | "long"} style
 * @returns {string}
 */
function listed(value, style) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const text of value.map(word)) counts.set(text, (counts.get(text) ?? 0) + 1);
  const texts = [...counts].map(([name, count]) => (count === 1 ? name : say("list.times", { name, count })));
  if (texts.length <= NAMES_SHOWN + 1) return list(texts, style);
  const more = say("list.more", { count: texts.length - NAMES_SHOWN });
  return list([...texts.slice(0, NAMES_SHOWN), more], "long");
}
