// The table's own rules. Python checks them, and the world stores them.
import { attempt, notify } from "../foundry/notices.mjs";
import { migrateOldRuleSettings } from "../foundry/old-rule-settings.mjs";
import { onSetting, worldFacts } from "../foundry/settings.mjs";
import { toBase64 } from "../history/bytes.mjs";
import { Refusal } from "../language/refusal.mjs";
import { say } from "../language/words.mjs";
import { link } from "../link/link.mjs";

/** @import { TryRules } from "../../../schemas/incoming" */
/** @import { RulesTried } from "../../../schemas/outgoing" */

const FILE_KIB = 512; // the most entries with the longest names, saved as UTF-16

/** With no candidate, it tries the rules in force. @param {Pick<TryRules, "form" | "file">} [candidate] @returns {Promise<RulesTried>} */
export async function tryRules(candidate) {
  if (!link.linked && link.problem) throw link.problem;
  return link.request((id) => ({ type: "try_rules", id, world: worldFacts(), ...candidate }));
}

/** @param {Blob} file */
export async function tryFile(file) {
  if (file.size > FILE_KIB * 1024)
    throw Refusal.because("limit", "rules.file_too_large", { limit: FILE_KIB });
  // Read as text, a UTF-16 file would be taken for UTF-8.
  return tryRules({ file: toBase64(new Uint8Array(await file.arrayBuffer())) });
}

/** A macro or a later version may have stored a rule that cannot be played. */
export function watchStoredRules() {
  let told = "";
  async function check() {
    const stored = JSON.stringify(worldFacts().rules);
    if (!link.linked || stored === "{}" || stored === told) return;
    told = stored;
    const { ignored } = await tryRules();
    if (ignored) notify("warn", say("rules.ignored", { problem: ignored.problem }));
  }
  link.changed.on(() => void attempt(check()));
  onSetting("rules", () => attempt(check()));
  attempt(migrateOldRuleSettings());
}
