import { say } from "../language/words.mjs";

const { DialogV2 } = foundry.applications.api;

/** @param {string} text */
const paragraph = (text) => `<p>${foundry.utils.escapeHTML(text)}</p>`;

/** @param {string} question */
export async function confirm(question) {
  return (await DialogV2.confirm({ window: { title: say("title") }, content: paragraph(question) })) === true;
}

/** A notice that stays until it is removed, or clicked. @param {string} text */
export function keepNotice(text) {
  const notice = ui.notifications?.info(foundry.utils.escapeHTML(text), { permanent: true });
  const remove = () => {
    if (notice) ui.notifications?.remove(notice);
  };
  return { remove };
}
