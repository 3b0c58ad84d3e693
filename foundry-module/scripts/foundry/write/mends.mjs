// Mending takes several writes. The first keeps in the receipt all that the others take away, and the last
// marks the receipt, so a second delivery finishes a first that was cut short.
import { hitPointsOf, relapse, revival } from "../../systems/dnd5e/index.mjs";
import { findActor } from "../actors.mjs";
import { appliedIf, GONE } from "./outcomes.mjs";
import { findReceipt, receiptUpdate } from "./receipts.mjs";

/** @import { Mend, Unmend } from "../../../../schemas/outgoing" */
/** @typedef {{effects: Dnd5e.Source[], relapse: Dnd5e.Source | null}} Before */

/**
 * Looked up afresh after each write, which may rebuild an unlinked token's actor.
 * @param {Mend | Unmend} command
 */
function locate({ actor: uuid, receipt: id }) {
  const actor = findActor(uuid);
  const receipt = actor ? findReceipt(actor, id) : undefined;
  // It is stored as text, since Foundry would take the dots in its keys for paths.
  const before = receipt?.before ? /** @type {Before} */ (JSON.parse(receipt.before)) : null;
  return { actor, receipt, before };
}

/**
 * @param {Mend | Unmend} command
 * @param {Omit<Fof.Receipt, "at">} marks
 * @param {Dnd5e.Source | null} [changes]
 */
async function mark(command, marks, changes) {
  const { actor } = locate(command);
  await actor?.update({ ...changes, ...receiptUpdate(actor, command.receipt, marks) });
}

/** @param {Dnd5e.Actor} actor @param {Mend} command @returns {Before | null} Null if it cannot be done. */
function asItIs(actor, { revives, ends }) {
  const giving = actor.appliedEffects.filter(({ statuses }) => ends.some((status) => statuses.has(status)));
  if (actor.statuses.has("dead") || giving.some(({ id }) => !actor.effects.has(id))) return null;
  return {
    effects: actor._source.effects.filter((/** @type {Dnd5e.Source} */ { _id }) =>
      giving.some(({ id }) => id === _id),
    ),
    relapse: revives && hitPointsOf(actor) <= 0 ? relapse(actor) : null,
  };
}

/** @param {Mend} command @returns {Promise<Fof.Outcome>} */
export async function mend(command) {
  const first = locate(command);
  if (!first.actor) return GONE;
  if (first.receipt?.done || first.receipt?.refunded) return { status: "already" };
  if (!first.before) {
    const before = asItIs(first.actor, command);
    if (!before) return { status: "stale" };
    await mark(command, { before: JSON.stringify(before) });
  }
  const { actor, before } = locate(command);
  if (!actor || !before) return appliedIf(false);
  const ids = before.effects.map(({ _id }) => _id).filter((id) => actor.effects.has(id));
  if (ids.length) await actor.deleteEmbeddedDocuments("ActiveEffect", ids);
  if (ids.some((id) => locate(command).actor?.effects.has(id))) return appliedIf(false);
  await mark(command, { done: true }, before.relapse && hitPointsOf(actor) <= 0 ? revival() : null);
  return appliedIf(locate(command).receipt?.done);
}

/** @param {Unmend} command @returns {Promise<Fof.Outcome>} */
export async function unmend(command) {
  const { actor, receipt, before } = locate(command);
  if (!actor) return GONE;
  if (receipt?.refunded) return { status: "already" };
  if (before?.relapse && hitPointsOf(actor) !== 1) return { status: "stale" };
  const missing = before?.effects.filter(({ _id }) => !actor.effects.has(_id)) ?? [];
  if (missing.length) await actor.createEmbeddedDocuments("ActiveEffect", missing, { keepId: true });
  if (missing.some(({ _id }) => !locate(command).actor?.effects.has(_id))) return appliedIf(false);
  await mark(command, { refunded: true, before: "" }, before?.relapse);
  return appliedIf(locate(command).receipt?.refunded);
}
