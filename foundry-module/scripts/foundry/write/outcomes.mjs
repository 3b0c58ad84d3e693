/** @type {Fof.Outcome} */
export const GONE = { status: "gone" };

/**
 * Foundry reports no error when a hook cancels a write, so each command checks afterwards that its write is
 * there.
 */
const CANCELLED = "Foundry did not make the change. Another module may have stopped it.";

/**
 * @param {unknown} proof
 * @param {Omit<Fof.Outcome, "status">} [answer]
 * @returns {Fof.Outcome}
 */
export const appliedIf = (proof, answer = {}) =>
  proof ? { status: "applied", ...answer } : { status: "refused", detail: CANCELLED, ...answer };

/**
 * Makes a write unless its proof is there already.
 * @param {() => unknown} isDone
 * @param {() => unknown} write
 * @returns {Promise<Fof.Outcome>}
 */
export async function writeOnce(isDone, write) {
  if (isDone()) return { status: "already" };
  await write();
  return appliedIf(isDone());
}
