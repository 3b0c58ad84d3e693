// The journal of recaps. Every browser receives it.
import { MODULE_ID } from "./id.mjs";

const PAGE_SPACING = 100_000;

const findJournal = () =>
  game.journal.find(({ flags }) => foundry.utils.getProperty(flags, `${MODULE_ID}.recaps`) === true);

/**
 * Adds a page, and opens the journal at it. An earlier page is never changed: the GM may have edited it.
 * @param {string} title The journal's, if it has to be made.
 * @param {{name: string, html: string}} page
 * @returns {Promise<boolean>} False if another module stopped it.
 */
export async function addRecap(title, { name, html }) {
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
  const flags = /** @type {object} */ ({ [MODULE_ID]: { recaps: true } });
  const journal =
    findJournal() ?? (await CONFIG.JournalEntry.documentClass.create({ name: title, ownership, flags }));
  if (!journal) return false;
  const sort = Math.max(0, ...journal.pages.map((each) => each.sort)) + PAGE_SPACING;
  const pages = await journal.createEmbeddedDocuments("JournalEntryPage", [
    { name, type: "text", sort, text: { content: html } },
  ]);
  if (!pages?.length) return false;
  await /** @type {any} */ (journal.sheet)?.render(true, { pageId: pages[0].id });
  return true;
}
