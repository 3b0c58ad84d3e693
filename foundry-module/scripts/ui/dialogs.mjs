import { say } from "../words.mjs";

const { DialogV2 } = foundry.applications.api;

/** @param {string} text */
const paragraph = (text) => `<p>${foundry.utils.escapeHTML(text)}</p>`;

/** @param {string} question */
export async function confirm(question) {
  return (await DialogV2.confirm({ window: { title: say("title") }, content: paragraph(question) })) === true;
}
