// Deleting scratch documents, though never from under a self-test that another tab is running.
import { MODULE_ID } from "../id.mjs";
import { onSocket, sendTo } from "../socket.mjs";
import { allGMs } from "../table.mjs";
import { isGM } from "../world.mjs";
import { expect } from "./check.mjs";

export const CARD_ID = "fofSelfTestCard0";

const ANSWER_MS = 3_000;

/** @type {Set<(running: boolean) => void>} */
const waiting = new Set();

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
  expect(
    "Scratch documents to delete by hand",
    left().map(({ uuid }) => uuid),
    [],
  );
}

/** @param {() => boolean} isRunning Whether this tab has scratch documents in use. */
export function answerOtherTabs(isRunning) {
  onSocket((data, senderId) => {
    if (!isGM(senderId)) return;
    if (data?.selfTest === "asking" && isRunning()) sendTo([senderId], { selfTest: "running" });
    if (data?.selfTest === "running") for (const tell of waiting) tell(true);
  });
}

/** @returns {Promise<boolean>} */
function isRunningElsewhere() {
  return new Promise((resolve) => {
    const timer = setTimeout(tell, ANSWER_MS, false);
    function tell(/** @type {boolean} */ running) {
      clearTimeout(timer);
      waiting.delete(tell);
      resolve(running);
    }
    waiting.add(tell);
    sendTo(allGMs(), { selfTest: "asking" });
  });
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
