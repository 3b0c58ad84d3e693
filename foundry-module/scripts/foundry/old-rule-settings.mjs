// Releases up to 0.2.0 kept three house rules as settings of their own. They move into `rules`, once.
import { registerSetting, setSetting, setting } from "./settings.mjs";

/** @type {{key: any, rule: string, unset: string | number}[]} */
const OLD_SETTINGS = [
  { key: "critical", rule: "critical", unset: "margin" },
  { key: "criticalMargin", rule: "critical_margin", unset: 10 },
  { key: "groupThreshold", rule: "group_threshold", unset: "half" },
];

export function registerOldRuleSettings() {
  for (const { key, unset } of OLD_SETTINGS)
    registerSetting(key, { scope: "world", default: unset, hidden: true });
}

/** A margin was played as the nearest whole number that made sense. @param {unknown} value */
const asPlayed = (value) =>
  typeof value === "number" ? Math.min(Math.max(Math.ceil(value) || 10, 1), 1_000_000) : value;

/** The old settings are cleared last, so a move that is cut short is finished at the next start. */
export async function migrateOldRuleSettings() {
  const changed = OLD_SETTINGS.filter(({ key, unset }) => setting(key) !== unset);
  if (!changed.length) return;
  const old = Object.fromEntries(changed.map(({ key, rule }) => [rule, asPlayed(setting(key))]));
  await setSetting("rules", { ...old, ...setting("rules") });
  for (const { key, unset } of changed) await setSetting(key, unset);
}
