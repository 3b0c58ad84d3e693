// foundry-vtt-types client/helpers/localization
import { stern } from "./stern.mjs";
import { getProperty } from "./utils.mjs";

export const i18n = stern("game.i18n", {
  lang: "en",
  translations: {},
  has: (key) => typeof getProperty(i18n.translations, key) === "string",
  localize: (key) => (typeof key === "string" && i18n.has(key) ? getProperty(i18n.translations, key) : key),
  format: (key, data = {}) => i18n.localize(key).replace(/{([^}]+)}/g, (_, name) => data[name]),
  getListFormatter: ({ style = "long", type = "conjunction" } = {}) =>
    new Intl.ListFormat("en", { style, type }),
});
