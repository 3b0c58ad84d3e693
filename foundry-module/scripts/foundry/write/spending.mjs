import { findPool, resourcesOf } from "../../systems/dnd5e/index.mjs";
import { findActor } from "../actors.mjs";
import { appliedIf, GONE } from "./outcomes.mjs";
import { findReceipt, receiptUpdate } from "./receipts.mjs";

/** @import { ReadResources, Refund, Spend } from "../../../../schemas/outgoing" */

/**
 * Looked up afresh after a write, which may rebuild an unlinked token's actor.
 * @param {Spend | Refund} command
 */
function locate(command) {
  const actor = findActor(command.actor);
  const pool = actor && findPool(actor, command.pool);
  return pool && { ...pool, left: pool.facts.left, receipt: findReceipt(pool.document, command.receipt) };
}

/** @param {ReadResources} command @returns {Fof.Outcome} */
export function readResources({ actors }) {
  const entries = actors.flatMap((uuid) => {
    const actor = findActor(uuid);
    return actor ? [[uuid, resourcesOf(actor)]] : [];
  });
  return { status: "applied", resources: Object.fromEntries(entries) };
}

/** @param {Spend} command @returns {Promise<Fof.Outcome>} */
export async function spend(command) {
  const pool = locate(command);
  if (!pool) return GONE;
  const { document, left } = pool;
  if (pool.receipt) return { status: "already", left };
  if (left < command.amount) return { status: "stale", left };
  await document.update({ ...pool.update(-command.amount), ...receiptUpdate(document, command.receipt) });
  const after = locate(command);
  return appliedIf(after?.receipt, { left: after?.left });
}

/** @param {Refund} command @returns {Promise<Fof.Outcome>} */
export async function refund(command) {
  const pool = locate(command);
  if (!pool) return GONE;
  const { document, left, receipt } = pool;
  if (receipt?.refunded) return { status: "already", left };
  if (receipt && command.left !== null && left !== command.left) return { status: "stale", left };
  // With no receipt there is nothing to give back, but the mark stops a spend that is still on its way.
  const gain = receipt ? Math.min(command.amount, pool.room) : 0;
  const mark = receiptUpdate(document, command.receipt, { refunded: true });
  await document.update({ ...(gain ? pool.update(gain) : {}), ...mark });
  const after = locate(command);
  if (!receipt && after?.receipt) return { status: "already", left };
  return appliedIf(after?.receipt?.refunded, { left: after?.left });
}
