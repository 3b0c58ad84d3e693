// A world can hold anything, and one value out of the protocol's bounds would cost the whole message.

export const MOST_CREATURES = 2_000;
export const MOST_LISTED = 1_000;
export const MOST_USERS = 500;
const NAME_LENGTH = 200;
const LARGEST = 1_000_000;

/** @param {unknown} value */
export const isId = (value) => typeof value === "string" && /^[\w-]{1,64}$/.test(value);

/**
 * Returns well-formed text, since JSON parsers refuse half a surrogate pair.
 * @param {unknown} value
 */
export function text(value, length = NAME_LENGTH) {
  return String(value ?? "")
    .trim()
    .slice(0, length)
    .replace(/\p{Surrogate}/gu, "\uFFFD");
}

/** @param {unknown} value */
export const name = (value) => text(value) || "?";

/** @param {unknown} value @param {number} least */
const clamp = (value, least) => Math.min(Math.max(Number(value) || 0, least), LARGEST);

/** @param {unknown} value */
export const amount = (value) => clamp(value, 0);

/** @param {unknown} value */
export const natural = (value) => Math.floor(clamp(value, 0));

/** @param {unknown} value */
export const whole = (value) => Math.floor(clamp(value, -LARGEST));

/**
 * The result is sorted, so that equal facts give equal messages.
 * @param {Iterable<unknown>} values
 * @param {number} most
 */
export function names(values, most) {
  return [...new Set(Array.from(values, (value) => text(value)))].filter(Boolean).sort().slice(0, most);
}

/** For a read that odd data can make throw. @template T, U @param {() => T} read @param {U} fallback */
export function orElse(read, fallback) {
  try {
    return read();
  } catch {
    return fallback;
  }
}

/** @param {unknown} error */
export const cause = (error) => text(error instanceof Error ? error.message : error);

/**
 * The fields that are not at their usual default: absent, false, 0, or an empty text or list.
 * @template {object} T
 * @param {T} fields
 * @returns {Partial<T>}
 */
export function unusual(fields) {
  /** @type {Partial<T>} */
  const kept = {};
  for (const key in fields) {
    const value = fields[key];
    if (Array.isArray(value) ? value.length : value) kept[key] = value;
  }
  return kept;
}
