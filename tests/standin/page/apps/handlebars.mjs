// foundry-vtt-types client/applications/handlebars. The comparisons are those in dnd5e's templates/.
import { i18n } from "../core/i18n.mjs";
import { escapeHTML, isEmpty } from "../core/utils.mjs";

const { Handlebars } = globalThis;
const templates = new Map();

async function compile(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`The template ${path} does not exist`);
  return Handlebars.compile(await response.text(), { preventIndent: true });
}

export async function getTemplate(path, id) {
  if (!templates.has(path)) templates.set(path, compile(path));
  const template = await templates.get(path);
  Handlebars.registerPartial(id ?? path, template);
  return template;
}

export function loadTemplates(paths) {
  const named = Array.isArray(paths) ? paths.map((path) => [path, path]) : Object.entries(paths);
  return Promise.all(named.map(([id, path]) => getTemplate(path, id)));
}

export async function renderTemplate(path, data = {}) {
  return (await getTemplate(path))(data, {
    allowProtoMethodsByDefault: true,
    allowProtoPropertiesByDefault: true,
  });
}

function selectOptions(choices, { hash }) {
  const { blank, localize, valueAttr = "value", labelAttr = "label" } = hash;
  const selected = [hash.selected ?? []].flat().map(String);
  const options = Object.entries(choices).map(([key, choice]) =>
    typeof choice === "object" ? [choice[valueAttr] ?? key, choice[labelAttr]] : [key, choice],
  );
  if (blank !== undefined) options.unshift(["", blank]);
  const option = ([value, label]) =>
    `<option value="${escapeHTML(value)}"${selected.includes(String(value)) ? " selected" : ""}>${escapeHTML(localize ? i18n.localize(label) : label)}</option>`;
  return new Handlebars.SafeString(options.map(option).join(""));
}

Handlebars.registerHelper({
  checked: (value) => (value ? "checked" : ""),
  disabled: (value) => (value ? "disabled" : ""),
  concat: (...values) => new Handlebars.SafeString(values.slice(0, -1).join("")),
  ifThen: (test, yes, no) => (test ? yes : no),
  localize: (key, { hash }) => (isEmpty(hash) ? i18n.localize(String(key)) : i18n.format(String(key), hash)),
  numberFormat: (value, { hash }) =>
    (hash.sign && value >= 0 ? "+" : "") + Number(value).toFixed(hash.decimals ?? 0),
  object: ({ hash }) => hash,
  selectOptions,
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  gt: (a, b) => a > b,
  not: (value) => !value,
  and: (...values) => values.slice(0, -1).every(Boolean),
  or: (...values) => values.slice(0, -1).some(Boolean),
});
