// What the world has chosen in dnd5e.
import { isId, text } from "../../foundry/bounds.mjs";
import { settingOf } from "../../foundry/other-modules.mjs";

export const isDnd5e = () => game.system.id === "dnd5e";

/** @param {string} key @returns {unknown} Undefined if this version of dnd5e has no such setting. */
export const systemSetting = (key) => settingOf("dnd5e", key);

export const edition = () => (systemSetting("rulesVersion") === "legacy" ? 2014 : 2024);

export const worldUnits = () => (systemSetting("metricLengthUnits") ? "m" : "ft");

// "player" shows only the DCs that players set.
export const isDcVisible = () => systemSetting("challengeVisibility") === "all";

export function labels() {
  const named = isDnd5e() ? Object.entries({ ...CONFIG.DND5E.abilities, ...CONFIG.DND5E.skills }) : [];
  const usable = named.filter(([id]) => isId(id)).slice(0, 200);
  return Object.fromEntries(usable.map(([id, entry]) => [id, text(game.i18n.localize(entry?.label ?? id))]));
}
