/** @type {Fof.Outcome} */
export const GONE = { status: "gone" };

/** Foundry resolves a write that a pre-hook has cancelled, so each op looks for its own proof afterwards. */
const CANCELLED = "Foundry did not make the change. Another module may have stopped it.";

/**
 * @param {unknown} proof
 * @param {Omit<Fof.Outcome, "status">} [answer]
 * @returns {Fof.Outcome}
 */
export const appliedIf = (proof, answer = {}) =>
  proof ? { status: "applied", ...answer } : { status: "refused", detail: CANCELLED, ...answer };
