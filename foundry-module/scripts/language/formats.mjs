// Numbers, distances, lists and plurals as the reader's language writes them.

/** @type {Record<string, string>} */
const UNITS = { ft: "foot", m: "meter" };
/** As the service writes a number: "7.5", "+2", "8,192", "45%" or "<1%". */
const WRITTEN = /^([<>]?)([+-]?)(\d{1,3}(?:,\d{3})+|\d{1,15}(?:\.\d+)?)(%?)$/;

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

/** The service has already rounded, as finely as a rule needs. @param {Intl.NumberFormatOptions} options */
const numbers = (options) =>
  formatter(Intl.NumberFormat, { maximumFractionDigits: 6, useGrouping: "min2", ...options });

/** Text that is no number is left as it is. @param {number | string} value @param {Intl.NumberFormatOptions} [options] */
export function number(value, options = {}) {
  if (typeof value === "number") return numbers(options).format(value);
  const [, bound, sign, digits, percent] = WRITTEN.exec(value) ?? [];
  if (!digits) return value;
  const format = numbers({
    ...(sign && { signDisplay: "always" }),
    ...(percent && { style: "percent" }),
    ...(digits.includes(",") && { useGrouping: true }),
    ...options,
  });
  return bound + format.format(Number(sign + digits.replaceAll(",", "")) / (percent ? 100 : 1));
}

/** @param {number | string} value @param {string} units */
export const distance = (value, units) => number(value, { style: "unit", unit: UNITS[units] ?? "foot" });

/** "ft" or "m", in the reader's script. @param {string} units */
export function unitSymbol(units) {
  const parts = numbers({ style: "unit", unit: UNITS[units] ?? "foot" }).formatToParts(30);
  return parts.find(({ type }) => type === "unit")?.value ?? units;
}

/** @param {string[]} texts @param {"narrow" | "long"} style In English, only a long one has "and". */
export const list = (texts, style) =>
  formatter(Intl.ListFormat, { type: "conjunction", style }).format(texts);

/** @param {number} count */
export const pluralForm = (count) => formatter(Intl.PluralRules, {}).select(count);

/** What the reader typed, with a point where their language has a decimal comma. @param {string} text */
export const withPoint = (text) => (number(0.5).includes(",") ? text.replace(",", ".") : text);
