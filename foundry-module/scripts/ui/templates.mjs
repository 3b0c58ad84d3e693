import { MODULE_ID } from "../foundry/id.mjs";
import { say, word } from "../language/words.mjs";

/** Each is also a partial, as `fof-` and the last part of its name. */
const PRELOADED = [
  ...["card", "panel", "tracker", "ends-bar"],
  ...["parts/prompt", "parts/control", "parts/breakdown", "parts/group", "parts/portrait", "parts/steps"],
  ...["retreat/verdict", "retreat/force", "retreat/tile", "retreat/drawer"],
];

/** @param {string} name */
const path = (name) => `modules/${MODULE_ID}/templates/${name}.hbs`;

/** @type {Map<string, Handlebars.TemplateDelegate>} */
const compiled = new Map();
/** @type {Promise<unknown> | undefined} */
let loading;

/** Writes a modifier with a true minus sign, or a plus. Zero gets a plus too. @param {number | string} value */
export const signed = (value) =>
  String(value)
    .replace(/^(?=\d)/, "+")
    .replace(/^-/, "−");

/** The helpers give plain strings, which Handlebars escapes. */
export function registerTemplates() {
  Handlebars.registerHelper({
    fofWord: (value) => word(value),
    fofLines: (value) => word(value).split(/\r?\n/),
    fofSay: (...parts) => say(parts.slice(0, -1).join("."), parts.at(-1).hash),
    fofSigned: signed,
  });
}

function load() {
  const { getTemplate } = foundry.applications.handlebars;
  /** @param {string} name */
  const one = async (name) => [name, await getTemplate(path(name), `fof-${name.split("/").at(-1)}`)];
  return (loading ??= Promise.all(PRELOADED.map(one)).then((all) => {
    for (const [name, template] of /** @type {[string, Handlebars.TemplateDelegate][]} */ (all))
      compiled.set(name, template);
  }));
}

/** Runs at once if it can, so that a card is whole before Foundry shows it. @param {() => void} work */
export function withTemplates(work) {
  if (compiled.size) work();
  else load().then(work);
}

/** For use within `withTemplates`. @param {"card" | "panel" | "tracker" | "ends-bar"} name @param {object} context */
export const fillTemplate = (name, context) => compiled.get(name)?.(context) ?? "";

/** @param {string} name @param {object} context @returns {Promise<string>} */
export async function renderTemplate(name, context) {
  await load();
  return foundry.applications.handlebars.renderTemplate(path(name), { ...context });
}
