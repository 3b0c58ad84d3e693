// The table's own rules. The service checks them, and the world stores them.
import { inBase64 } from "../foundry/files.mjs";
import { attempt, notify } from "../foundry/notices.mjs";
import { defaultSetting, setSetting, setting, settingChanged, worldFacts } from "../foundry/settings.mjs";
import { Refusal } from "../language/refusal.mjs";
import { say } from "../language/words.mjs";
import { link } from "../link/link.mjs";

/** @import { TryRules } from "../../../schemas/incoming" */
/** @import { RulesTried } from "../../../schemas/outgoing" */

const FILE_KIB = 512; // the most entries with the longest names, saved as UTF-16

/** These were released as settings of their own, and stay so for macros and earlier versions. */
const OWN_SETTINGS = /** @type {const} */ ([
  ["critical", "critical"],
  ["critical_margin", "criticalMargin"],
  ["group_threshold", "groupThreshold"],
]);

/** @param {string} key A setting's. */
export const holdsRules = (key) => key === "rules" || OWN_SETTINGS.some(([, own]) => own === key);

/** With no candidate, it tries the rules in force. @param {Pick<TryRules, "form" | "file">} [candidate] @returns {Promise<RulesTried>} */
export async function tryRules(candidate) {
  if (!link.linked && link.problem) throw link.problem;
  return link.request((id) => ({ type: "try_rules", id, world: worldFacts(), ...candidate }));
}

/** @param {Blob} file */
export async function tryFile(file) {
  if (file.size > FILE_KIB * 1024)
    throw Refusal.because("limit", "rules.file_too_large", { limit: FILE_KIB });
  return tryRules({ file: await inBase64(file) });
}

/** @param {Record<string, any>} changes The rules that are not as published. */
export async function storeRules(changes) {
  const rest = { ...changes };
  for (const [rule, key] of OWN_SETTINGS) {
    const value = changes[rule] ?? defaultSetting(key);
    if (value !== setting(key)) await setSetting(key, value);
    delete rest[rule];
  }
  await setSetting("rules", rest);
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
  settingChanged.on((key) => void (key === "rules" && attempt(check())));
}
