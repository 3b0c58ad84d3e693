// Numbers, distances, lists and plurals as the reader's language writes them.

/** @import { Figure } from "../../../schemas/outgoing" */

/** @type {Record<string, string>} */
const UNITS = { ft: "foot", m: "meter" };

/** @type {Record<Figure["style"], Intl.NumberFormatOptions>} */
const STYLES = {
  signed: { signDisplay: "exceptZero" },
  added: { signDisplay: "always" },
  grouped: { useGrouping: true },
  percent: { style: "percent" },
  under: { style: "percent" },
  over: { style: "percent" },
};
/** @type {Partial<Record<Figure["style"], string>>} */
const BOUNDS = { under: "<", over: ">" };

/**
 * The catalogue names its own locale. Foundry's code may not be one ("cn"), and a reader whose language we
 * lack gets English words, which need English plurals.
 */
export const locale = () => game.i18n.localize("FOF.locale");

/** @type {Map<string, unknown>} */
const made = new Map();

/**
 * A formatter is slow to make, and one window needs hundreds of numbers.
 * @template T, O
 * @param {new (locale: string, options: O) => T} Kind
 * @param {NoInfer<O>} options
 * @returns {T}
 */
function formatter(Kind, options) {
  const key = JSON.stringify([Kind.name, locale(), options]);
  if (!made.has(key)) made.set(key, new Kind(locale(), options));
  return /** @type {T} */ (made.get(key));
}

/** Python has already rounded, as finely as a rule needs. @param {Intl.NumberFormatOptions} options */
const numbers = (options) =>
  formatter(Intl.NumberFormat, { maximumFractionDigits: 6, useGrouping: "min2", ...options });

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export const number = (value, options = {}) => numbers(options).format(value);

/** @param {Figure} figure */
export const figure = ({ number: value, style }) => (BOUNDS[style] ?? "") + number(value, STYLES[style]);

/** @param {string} units @returns {{style: "unit", unit: string}} */
export const distanceFormat = (units) => ({ style: "unit", unit: UNITS[units] ?? "foot" });

/** What a message makes its numbers and plurals with. @type {import("../../vendor/intl-messageformat/index.js").Formatters} */
export const formatters = {
  getNumberFormat: (_, options) => numbers(Object(options)),
  getPluralRules: (_, options) => formatter(Intl.PluralRules, options),
  getDateTimeFormat: (_, options) => formatter(Intl.DateTimeFormat, options),
};

/** "ft" or "m", in the reader's script. @param {string} units */
export function unitSymbol(units) {
  const parts = numbers(distanceFormat(units)).formatToParts(30);
  return parts.find(({ type }) => type === "unit")?.value ?? units;
}

/** @param {string[]} texts @param {"narrow" | "long"} style In English, only a long one has "and". */
export const list = (texts, style) =>
  formatter(Intl.ListFormat, { type: "conjunction", style }).format(texts);

/** Turns a decimal comma into a point, if the reader's language writes one. @param {string} text */
export const withPoint = (text) => (number(0.5).includes(",") ? text.replace(",", ".") : text);

/** @param {string | Date} time */
export const day = (time) =>
  new Intl.DateTimeFormat(locale(), { dateStyle: "medium" }).format(new Date(time));

/** @param {string | Date} time */
export const moment = (time) =>
  new Intl.DateTimeFormat(locale(), { dateStyle: "medium", timeStyle: "short" }).format(new Date(time));
