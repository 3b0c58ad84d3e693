// Fills one text of the catalogue. docs/reference/languages.md describes its placeholders.
import { systemTerm } from "../systems/dnd5e/index.mjs";
import { distance, locale, number, pluralForm, unitSymbol } from "./formats.mjs";

/** @import { Phrase } from "../../../schemas/outgoing" */

const PLACEHOLDER = /\{(\w+)(?:, (\w+)(?:, ((?:[^{}]|\{[^{}]*\})*))?)?\}/g;
const FORM = /(\w+) \{([^{}]*)\}/g;

/** The arguments in which the service writes a number as text. Any other text may be a user's, and stays as it is. */
const FIGURES = new Set(
  `after before bonus chance fastest fight flight gain limit modifier needed other own per_cr per_level percent
  ratio slowest speed value`.split(/\s+/),
);

/** The system's word for it, or ours where that differs only in case, which then suits the sentence. @param {string} id @param {string} ours */
export function term(id, ours) {
  const theirs = systemTerm(id) ?? ours;
  return theirs.localeCompare(ours, locale(), { sensitivity: "accent" }) ? theirs : ours;
}

/** A list counts as one or as several: 21 names take a plural verb in every language. @param {unknown} value @param {string} forms */
function plural(value, forms) {
  const texts = Object.fromEntries([...forms.matchAll(FORM)].map(([, form, text]) => [form, text]));
  if (Array.isArray(value)) return (value.length === 1 && texts.one) || texts.other;
  return (texts[pluralForm(Number(value))] ?? texts.other).replaceAll("#", number(String(value)));
}

/**
 * @param {string} text
 * @param {Phrase["args"]} args
 * @param {(value: Phrase["args"][string]) => string} word
 */
export function fill(text, args, word) {
  return text.replace(PLACEHOLDER, (_, name, kind, style) => {
    const value = args[name];
    if (kind === "term") return term(name, style);
    if (kind === "plural") return plural(value, style);
    if (kind === "distance") return distance(String(value), String(args.units));
    if (name === "units") return unitSymbol(String(value));
    return typeof value === "string" && FIGURES.has(name) ? number(value) : word(value);
  });
}
