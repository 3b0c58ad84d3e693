// A field that dnd5e has dropped or moved reads as undefined, which must never pass for 0 or "no".

/**
 * Null counts, since it means that the field exists and is empty.
 * @param {unknown} value
 */
export const isNumberField = (value) => value === null || Number.isFinite(value);

/**
 * Throws unless the field is there.
 * @param {unknown} value
 */
export function numberIn(value) {
  if (!isNumberField(value)) throw new TypeError("A field of dnd5e's is not a number.");
  return Number(value);
}
