// The house rules as controls, by the page's layout.
import { locale, number } from "../../language/formats.mjs";
import { say } from "../../language/words.mjs";
import { statusNames, worldUnits } from "../../systems/dnd5e/index.mjs";
import { isIdle, SECTIONS } from "./layout.mjs";

/** @import { Field, List } from "./layout.mjs" */
/** @typedef {Record<string, any>} Form */

/** @param {unknown} value */
const shown = (value) => (typeof value === "number" ? number(value, { useGrouping: false }) : (value ?? ""));

/** @param {string | null} chosen One that this world lacks is kept, since another module may bring it back. */
function conditionOptions(chosen) {
  const names = statusNames();
  if (chosen && !names.has(chosen)) names.set(chosen, chosen);
  const sorted = [...names].sort(([, a], [, b]) => a.localeCompare(b, locale()));
  return [["", say("rules.switch")], ...sorted];
}

/** @param {Field} field @param {string} path @param {any} value */
function control({ label, kind, choices, words }, path, value) {
  const options =
    kind === "condition" ? conditionOptions(value) : choices?.map((key) => [key, say(`${words}.${key}`)]);
  return {
    path,
    label: say(label, { units: worldUnits() }),
    kind: options ? "select" : (kind ?? "number"),
    value: shown(value),
    options: options?.map(([key, name]) => ({ key, name, selected: key === (value ?? "") })),
  };
}

/** @param {Field} field @param {Form} form @param {Form} published */
function ruleControl(field, form, published) {
  const [value, usual] = [form, published].map((each) => foundry.utils.getProperty(each, field.name));
  const wording = field.choices ? say(`${field.words}.${usual}`) : String(shown(usual));
  return {
    ...control(field, field.name, value),
    usual: shown(value) !== shown(usual) && say("rules.usual", { text: wording }),
  };
}

/** @param {List} list @param {Form} form */
const listContext = ({ name, add, columns }, form) => ({
  name,
  add: say(add),
  rows: /** @type {Form[]} */ (form[name]).map((row, index) => ({
    index,
    number: index + 1,
    controls: columns
      .filter((each) => !isIdle(each.name, row))
      .map((each) => control(each, `${name}.${index}.${each.name}`, row[each.name])),
  })),
});

/** @param {Form} form @param {Form} published */
export const sectionsContext = (form, published) =>
  SECTIONS.map(({ id, fields = [], list }) => ({
    id,
    title: say(`rules.section.${id}.title`),
    hint: say(`rules.section.${id}.hint`),
    controls: fields.map((field) => ruleControl(field, form, published)),
    list: list && listContext(list, form),
  }));

/** A field as the page names it. @param {string} path */
export function fieldName(path) {
  const [rule, index, key] = path.split(".");
  for (const { id, fields = [], list } of SECTIONS) {
    const section = say(`rules.section.${id}.title`);
    const field =
      list?.name === rule
        ? list.columns.find(({ name }) => name === key)
        : fields.find(({ name }) => name === path);
    const label = field && say(field.label, { units: worldUnits() });
    if (list?.name === rule)
      return label
        ? say("rules.name.cell", { label, section, row: Number(index) + 1 })
        : say("rules.name.list", { section });
    if (label) return say("rules.name.field", { label, section });
  }
  return path;
}
