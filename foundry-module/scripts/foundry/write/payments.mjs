import { findPaidPool, loadLinkedEffects, resourcesOf, vitalsOf } from "../../systems/dnd5e/index.mjs";
import { findActor } from "../actors.mjs";
import { unusual } from "../bounds.mjs";
import { appliedIf, GONE } from "./outcomes.mjs";
import { findReceipt, receiptUpdate } from "./receipts.mjs";

/** @import { ReadResources, ReadVitals, Refund, Spend } from "../../../../schemas/outgoing" */

/**
 * The pool is looked up afresh after each write, since a write may rebuild an unlinked token's actor.
 * @param {Spend | Refund} command
 */
function locate(command) {
  const receiptOn = (/** @type {Dnd5e.Document} */ document) => findReceipt(document, command.receipt);
  const pool = findPaidPool(command.actor, command.pool, receiptOn);
  if (!pool) return null;
  const copies = pool.copies.map((copy) => ({ ...copy, receipt: receiptOn(copy.document) }));
  return { copies, left: pool.facts.left, receipt: copies[0].receipt };
}

/** @typedef {NonNullable<ReturnType<typeof locate>>["copies"][number]} Copy */

/**
 * Writes to each copy of a pool in turn. Each has its own receipt, so a second delivery finishes a first
 * that was cut short.
 * @param {Spend | Refund} command
 * @param {(copy: Copy) => boolean} isDone
 * @param {(copy: Copy) => Dnd5e.Source} changes
 */
async function settle(command, isDone, changes) {
  let pool = locate(command);
  for (let index = 0; pool && index < pool.copies.length; index++) {
    const copy = pool.copies[index];
    if (isDone(copy)) continue;
    await copy.document.update(changes(copy), { ...copy.options });
    pool = locate(command);
    if (pool && !isDone(pool.copies[0])) break;
  }
  return pool;
}

/** @param {ReadResources} command @returns {Promise<Fof.Outcome>} */
export async function readResources({ actors }) {
  await loadLinkedEffects(actors.flatMap((uuid) => findActor(uuid) ?? []));
  const entries = actors.flatMap((uuid) => {
    const actor = findActor(uuid);
    return actor ? [[uuid, resourcesOf(actor)]] : [];
  });
  return { status: "applied", resources: Object.fromEntries(entries) };
}

/** @param {ReadVitals} command @returns {Fof.Outcome} */
export function readVitals({ actors, damage = 0, damage_type = "" }) {
  const entries = actors.flatMap((uuid) => {
    const actor = findActor(uuid);
    const vitals = actor && vitalsOf(actor, damage, damage_type);
    return vitals ? [[uuid, vitals]] : [];
  });
  return { status: "applied", vitals: Object.fromEntries(entries) };
}

/** @param {Spend} command @returns {Promise<Fof.Outcome>} */
export async function spend(command) {
  const pool = locate(command);
  if (!pool) return GONE;
  const { left, receipt } = pool;
  if (receipt?.refunded) return { status: "already", left };
  if (!receipt && left < command.amount) return { status: "stale", left };
  const after = await settle(
    command,
    (copy) => Boolean(copy.receipt),
    ({ document, facts, update }) => ({
      ...update(-Math.min(command.amount, facts.left)),
      ...receiptUpdate(document, command.receipt),
    }),
  );
  return receipt
    ? { status: "already", left: after?.left }
    : appliedIf(after?.receipt, { left: after?.left });
}

/**
 * A pool that is as the spend left it gets everything back, even if it was over its maximum before. One that
 * has changed since, perhaps by a rest, gets what fits.
 * @param {Copy} copy
 * @param {Refund} command
 */
function refundable({ canOverflow, facts, room }, { amount, left }) {
  return canOverflow && facts.left === left ? amount : Math.min(amount, room);
}

/** @param {Refund} command @returns {Promise<Fof.Outcome>} */
export async function refund(command) {
  const pool = locate(command);
  if (!pool) return GONE;
  const { left, receipt } = pool;
  const owed = receipt && !receipt.refunded;
  if (owed && command.left !== null && left !== command.left) return { status: "stale", left };
  const after = await settle(
    command,
    (copy) => Boolean(copy.receipt?.refunded),
    (copy) => {
      // With no receipt there is nothing to give back, but the mark stops a spend that is still on its way.
      const gain = copy.receipt ? refundable(copy, command) : 0;
      const short = copy.receipt ? command.amount - gain : 0;
      const mark = receiptUpdate(copy.document, command.receipt, { refunded: true, ...unusual({ short }) });
      return { ...(gain ? copy.update(gain) : {}), ...mark };
    },
  );
  const answer = { left: after?.left, ...unusual({ short: after?.receipt?.short }) };
  return !owed && after?.receipt
    ? { status: "already", ...answer }
    : appliedIf(after?.receipt?.refunded, answer);
}
