import { MODULE_ID } from "../foundry/id.mjs";
import { say, word } from "../words.mjs";

const PARTIALS = ["prompt", "control", "contest", "group", "force", "creature", "panel", "card-side"];

/** @param {string} name */
const path = (name) => `modules/${MODULE_ID}/templates/${name}.hbs`;

/** @type {Promise<unknown> | undefined} */
let partials;

/** The helpers give plain strings, which Handlebars escapes. */
export function registerTemplates() {
  Handlebars.registerHelper({
    fofWord: (value) => word(value),
    fofSay: (...parts) => say(parts.slice(0, -1).join("."), parts.at(-1).hash),
    fofSigned: (number) => (number > 0 ? `+${number}` : String(number).replace("-", "−")),
  });
}

/** @param {string} name @param {object} context @returns {Promise<string>} */
export async function renderTemplate(name, context) {
  const { loadTemplates, renderTemplate } = foundry.applications.handlebars;
  await (partials ??= loadTemplates(Object.fromEntries(PARTIALS.map((each) => [`fof-${each}`, path(each)]))));
  return renderTemplate(path(name), { ...context });
}
