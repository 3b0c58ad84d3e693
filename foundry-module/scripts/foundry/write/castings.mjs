// Putting a contribution into play, and taking it back.
import { itemOf, useUncharged } from "../../systems/dnd5e/index.mjs";
import { findActor } from "../actors.mjs";
import { anyEffect, deleteEffects } from "../effects.mjs";
import { MODULE_ID } from "../id.mjs";
import { appliedIf, GONE, writeOnce } from "./outcomes.mjs";
import { findReceipt, receiptUpdate } from "./receipts.mjs";

/** @import { UseFeature, WithdrawFeature } from "../../../../schemas/outgoing" */

/** Anyone can put our flag on a message of their own. @param {string} receipt */
const cardsWith = (receipt) =>
  game.messages.filter(
    ({ author, flags }) => flags[MODULE_ID]?.receipt === receipt && author?.isGM !== false,
  );

/** @param {string} receipt */
const carries = (receipt) => (/** @type {Fof.Flags} */ flags) => flags.receipt === receipt;

/**
 * Concentration that has no card is deleted, whether this try left it or an earlier one that was cut short.
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 * @param {UseFeature} command
 */
async function tryUse(actor, item, command) {
  const clear = () => deleteEffects(carries(command.receipt));
  await clear();
  try {
    await useUncharged(actor, item, command);
  } finally {
    if (!cardsWith(command.receipt).length) await clear();
  }
}

/**
 * dnd5e makes two writes, concentration and then the card. The card is the proof, and the actor gets a receipt
 * as well, since the chat can be cleared.
 * @param {UseFeature} command
 * @returns {Promise<Fof.Outcome>}
 */
export async function useFeature(command) {
  const { receipt } = command;
  const actor = findActor(command.actor);
  if (actor && findReceipt(actor, receipt)) return { status: "already" };
  const isRepeat = cardsWith(receipt).length > 0;
  const item = actor && itemOf(actor, command.feature);
  if (!actor || !item) return isRepeat ? { status: "already" } : GONE;
  if (!isRepeat) await tryUse(actor, item, command);
  if (!cardsWith(receipt).length) return appliedIf(false);
  await findActor(command.actor)?.update(receiptUpdate(actor, receipt));
  return { status: isRepeat ? "already" : "applied" };
}

/** @param {WithdrawFeature} command */
export function withdrawFeature({ receipt }) {
  const isDone = () => !anyEffect(carries(receipt)) && !cardsWith(receipt).length;
  return writeOnce(isDone, async () => {
    await deleteEffects(carries(receipt));
    for (const card of cardsWith(receipt)) await card.delete();
  });
}
