import { Refusal } from "../language/refusal.mjs";

/**
 * The text is escaped, since Foundry reads a notice as markup.
 * @param {"info" | "warn"} level
 * @param {string} text
 */
export function notify(level, text) {
  ui.notifications?.[level](foundry.utils.escapeHTML(text));
}

/**
 * If the work is refused, tells the user why, unless someone else simply answered first.
 * @param {Promise<unknown>} work Resolves to whether it was done.
 */
export async function attempt(work) {
  try {
    await work;
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== "already") notify("warn", error.message);
    return false;
  }
}
