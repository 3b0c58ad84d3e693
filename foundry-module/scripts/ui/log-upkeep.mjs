// The foot of the log: exporting, importing and deleting retreats.
import { notify } from "../foundry/notices.mjs";
import { exportHistory, importHistory } from "../history/file.mjs";
import { Refusal } from "../language/refusal.mjs";
import { say } from "../language/words.mjs";
import { link } from "../link/link.mjs";
import { confirm } from "./dialogs.mjs";

/** @type {import("../history/transfer.mjs").Ask} */
const ask = (message) => link.request((id) => ({ ...message, id }));

export const exportRetreats = () => exportHistory(ask);

/** @param {Blob} file */
export async function importRetreats(file) {
  const { retreats, damaged } = await importHistory(ask, file);
  notify("info", say("history.imported", { count: retreats }));
  if (damaged) notify("warn", say("history.skipped", { count: damaged }));
}

/** @param {string} day As a date field gives it. It is taken in the GM's own time zone. */
export async function deleteRetreatsBefore(day) {
  const start = new Date(`${day}T00:00`);
  if (!(start.getFullYear() >= 1970)) throw Refusal.because("invalid", "history.no_date");
  const request = { type: "delete_history", before: start.toISOString() };
  const { retreats: count } = await ask(request);
  if (!count) return notify("info", say("history.none_to_delete"));
  if (!(await confirm(say("history.confirm_delete", { count })))) return;
  const { retreats } = await ask({ ...request, confirmed: true });
  notify("info", say("history.deleted", { count: retreats }));
}
