// Deleting scratch documents, though never from under a self-test that another tab is running.
import { MODULE_ID } from "../id.mjs";
import { within } from "../promises.mjs";
import { heard, onSocket, sendTo } from "../socket.mjs";
import { allGMs } from "../table.mjs";
import { isGM } from "../world.mjs";
import { expect } from "./check.mjs";

export const CARD_ID = "fofSelfTestCard0";

const ANSWER_MS = 3_000;

/** @returns {any[]} */
export function findScratch() {
  const all = /** @type {any[]} */ ([
    ...game.combats,
    ...game.scenes,
    ...game.actors,
    ...game.macros,
    ...game.tables,
  ]);
  const card = game.messages.get(CARD_ID);
  return [
    ...all.filter((one) => one.flags[MODULE_ID]?.scratch === true),
    ...(card?.author?.isGM ? [card] : []),
  ];
}

/** @param {any[]} documents */
export async function deleteScratch(documents) {
  const left = () => findScratch().filter((one) => documents.includes(one));
  // A document that cannot be deleted must not stop the others from being deleted.
  for (const document of left()) await document.delete().catch(() => {});
  const uuids = left().map(({ uuid }) => uuid);
  expect("Scratch documents to delete by hand", uuids, []);
}

/** @param {() => boolean} isRunning Whether this tab has scratch documents in use. */
export function answerOtherTabs(isRunning) {
  onSocket((data, senderId) => {
    if (isGM(senderId) && data?.selfTest === "asking" && isRunning())
      sendTo([senderId], { selfTest: "running" });
  });
}

/** @returns {Promise<boolean>} */
function isRunningElsewhere() {
  const answer = heard((data, senderId) => isGM(senderId) && data?.selfTest === "running");
  sendTo(allGMs(), { selfTest: "asking" });
  return within(ANSWER_MS, answer, () => false);
}

/** @returns {Promise<boolean>} False if they are in use. */
export async function deleteAbandoned() {
  // The list is made before other tabs are asked, so that a run which starts later keeps its documents.
  const found = findScratch();
  if (!found.length) return true;
  if (await isRunningElsewhere()) return false;
  await deleteScratch(found);
  return true;
}
