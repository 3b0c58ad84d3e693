import { Refusal } from "../language/refusal.mjs";

/** Foundry takes a notice as markup. @param {"info" | "warn"} level @param {string} text */
export function notify(level, text) {
  ui.notifications?.[level](foundry.utils.escapeHTML(text));
}

/** Tells the user why, unless someone simply got there first. @param {Promise<unknown>} work Resolves to whether it was done. */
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
