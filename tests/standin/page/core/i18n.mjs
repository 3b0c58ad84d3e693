// foundry-vtt-types client/helpers/localization
import { stern } from "./stern.mjs";
import { getProperty } from "./utils.mjs";

const textIn = (translations, key) =>
  [getProperty(translations, key)].find((text) => typeof text === "string");

export const i18n = stern("game.i18n", {
  lang: "en",
  translations: {},
  _fallback: {},
  has: (key, fallback = true) =>
    (textIn(i18n.translations, key) ?? (fallback ? textIn(i18n._fallback, key) : undefined)) !== undefined,
  localize: (key) =>
    typeof key === "string" ? (textIn(i18n.translations, key) ?? textIn(i18n._fallback, key) ?? key) : key,
  format: (key, data = {}) => i18n.localize(key).replace(/{([^}]+)}/g, (_, name) => data[name]),
  getListFormatter: ({ style = "long", type = "conjunction" } = {}) =>
    new Intl.ListFormat(i18n.lang, { style, type }),
});
