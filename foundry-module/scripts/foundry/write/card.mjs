import { MODULE_ID } from "../id.mjs";
import { allGMs } from "../table.mjs";
import { appliedIf, GONE } from "./outcomes.mjs";

/** @import { CardRoll, PutCard } from "../../../../schemas/outgoing" */

/**
 * A Roll that shows dice already recorded.
 * @param {CardRoll} recorded
 */
export async function rebuildRoll({ faces, keep, bonus }) {
  const lowest = keep === "lowest";
  const dice = `${faces.length}d20${faces.length > 1 ? (lowest ? "kl" : "kh") : ""}`;
  const formula = bonus ? `${dice} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}` : dice;
  // Minimising throws no dice and asks nobody, and leaves the stored shape of the terms to Foundry.
  const blank = await new Roll(formula).evaluate({ minimize: true, allowInteractive: false });
  const data = JSON.parse(JSON.stringify(blank));
  const kept = faces.indexOf(lowest ? Math.min(...faces) : Math.max(...faces));
  data.terms[0].results = faces.map((result, index) =>
    index === kept ? { result, active: true } : { result, active: false, discarded: true },
  );
  return Roll.fromData({ ...data, total: faces[kept] + bonus });
}

/**
 * A player can write a message with any id and flags.
 * @param {string} id
 */
function findCard(id) {
  const message = game.messages.get(id);
  return message?.author?.isGM ? message : null;
}

/** @param {string} id */
const revisionOf = (id) => findCard(id)?.flags[MODULE_ID]?.revision ?? -1;

/**
 * @param {PutCard} command
 * @param {{renderCard: Fof.RenderCard}} helpers
 * @returns {Promise<Fof.Outcome>}
 */
export async function putCard({ id, retreat, revision, create, card }, { renderCard }) {
  // Nothing is awaited between the check and the write, so the check cannot go stale.
  const content = await renderCard(card);
  const rolls = (await Promise.all(card.rolls.map(rebuildRoll))).map((roll) => JSON.stringify(roll));
  // The card is stored as one string, since Foundry would merge an object into the previous revision.
  const flags = { [MODULE_ID]: { retreat, revision, card: JSON.stringify(card) } };
  const data = { content, rolls, flags, whisper: card.private ? allGMs() : [] };

  if (revisionOf(id) >= revision) return { status: "already" };
  // Foundry's own choice of speaker is the selected token, whose name may be a secret.
  const heading = { author: game.user.id, speaker: { alias: game.i18n.localize("FOF.card.speaker") } };
  const message = game.messages.get(id);
  // A message whose author has been deleted, or is not a GM, is taken over with all that they could have set.
  if (message) await message.update(findCard(id) ? data : { ...data, ...heading, flavor: "", blind: false });
  else if (!create) return GONE;
  else await CONFIG.ChatMessage.documentClass.create({ ...data, ...heading, _id: id }, { keepId: true });
  return appliedIf(revisionOf(id) >= revision);
}
