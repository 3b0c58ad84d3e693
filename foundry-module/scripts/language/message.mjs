// Fills one text of the catalogue, which is an ICU message. docs/reference/languages.md describes them.
import { TYPE } from "../../vendor/formatjs/icu-messageformat-parser/index.js";
import { IntlMessageFormat } from "../../vendor/intl-messageformat/index.js";
import { systemTerm } from "../systems/dnd5e/index.mjs";
import { distanceFormat, formatters, locale, unitSymbol } from "./formats.mjs";

/** @import { Phrase } from "../../../schemas/outgoing" */
/** @typedef {Phrase["args"][string]} Value */

/**
 * The system's label for an id. Ours is kept where the two differ only in case, since it suits the sentence.
 * @param {string} id
 * @param {string} ours
 */
export function term(id, ours) {
  const theirs = systemTerm(id) ?? ours;
  return theirs.localeCompare(ours, locale(), { sensitivity: "accent" }) ? theirs : ours;
}

/** Most texts are plain labels, which have none of this. */
const SYNTAX = /[{}<']/;

/** @type {Map<string, IntlMessageFormat>} */
const parsed = new Map();

/** @param {string} text @param {string} units */
function message(text, units) {
  const key = `${locale()} ${units} ${text}`;
  const formats = { number: { distance: distanceFormat(units) } };
  if (!parsed.has(key)) parsed.set(key, new IntlMessageFormat(text, locale(), formats, { formatters }));
  return /** @type {IntlMessageFormat} */ (parsed.get(key));
}

/**
 * The number that picks a plural. Several names always take the form `other`, which NaN selects: by its
 * length, a list of 21 would get a singular verb in Russian.
 * @param {Value} value
 */
const count = (value) => (Array.isArray(value) ? (value.length === 1 ? 1 : NaN) : Number(value));

/**
 * @param {string} text
 * @param {Phrase["args"]} args
 * @param {(value: Value, isSubject: boolean) => string} word
 */
export function fill(text, args, word) {
  if (!SYNTAX.test(text)) return text;
  /** @type {Record<string, any>} */
  const values = {};
  /** The arguments that pick a plural, as a sentence's subject does. @type {Set<string>} */
  const subjects = new Set();
  // A text may both show an argument and count it, so each converts to words and to a number.
  for (const [name, value] of Object.entries(args))
    values[name] = { toString: () => word(value, subjects.has(name)), valueOf: () => count(value) };
  if (args.units) values.units = unitSymbol(String(args.units));
  try {
    const format = message(text, String(args.units));
    for (const part of format.getAst()) {
      if (part.type === TYPE.plural) subjects.add(part.value);
      if (part.type === TYPE.tag)
        values[part.value] = (/** @type {string[]} */ [ours]) => term(part.value, ours);
    }
    return [format.format(values)].flat().join("");
  } catch (error) {
    // A slip in one translation must not cost the whole window.
    console.warn(error);
    return text;
  }
}
