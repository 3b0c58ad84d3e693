// Joins this GM's unsaved changes to house rules with those that another GM has saved meanwhile.

/** A typed "8" is the same as a stored 8. @param {unknown} value */
const asText = (value) =>
  JSON.stringify(value, (_, each) => (typeof each === "number" ? String(each) : each));

/** @param {unknown} a @param {unknown} b */
const same = (a, b) => asText(a) === asText(b);

/** A row is known by its first column: a name, or where a step begins. @param {object} row */
const nameOf = (row) => String(Object.values(row)[0]);

/** @param {object[]} base @param {object[]} mine @param {object[]} theirs */
function mergeRows(base, mine, theirs) {
  const [was, ours, now] = [base, mine, theirs].map((rows) => new Map(rows.map((row) => [nameOf(row), row])));
  const kept = mine.flatMap((row) => {
    const [before, other] = [was.get(nameOf(row)), now.get(nameOf(row))];
    if (!before) return [row];
    if (other) return [merge(before, row, other)];
    return same(before, row) ? [] : [row];
  });
  return [...kept, ...theirs.filter((row) => !was.has(nameOf(row)) && !ours.has(nameOf(row)))];
}

/**
 * Where both have changed the same value, this GM's stands.
 * @param {any} base The rules from which both started.
 * @param {any} mine
 * @param {any} theirs
 * @returns {any}
 */
export function merge(base, mine, theirs) {
  if (same(base, mine)) return foundry.utils.deepClone(theirs);
  if (![base, mine, theirs].every((each) => each && typeof each === "object")) return mine;
  if (Array.isArray(mine)) return foundry.utils.deepClone(mergeRows(base, mine, theirs));
  return Object.fromEntries(Object.keys(mine).map((key) => [key, merge(base[key], mine[key], theirs[key])]));
}
