// Draws any prompt, and answers it.
import { answer } from "../answering.mjs";
import { attempt, word } from "../words.mjs";
import { confirm } from "./dialogs.mjs";
import { drafts, isControl } from "./morph.mjs";

/** @import { Answer } from "../../../schemas/incoming" */
/** @import { Prompt, PromptField } from "../../../schemas/outgoing" */

/** The prompts whose answer is on its way, so that a double click is one. @type {Set<string>} */
const busy = new Set();

/** A prompt's id without its count, which stays the same while the question does. @param {Prompt} prompt */
const keyOf = (prompt) => prompt.id.slice(0, prompt.id.lastIndexOf(":"));

/** @param {PromptField} field */
function optionGroups({ options = [], value }) {
  const marked = options.map((option) => ({ ...option, selected: option.value === value }));
  const groups = Map.groupBy(marked, ({ group }) => (group ? word(group) : ""));
  return [...groups].map(([label, options]) => ({ label, options }));
}

/** @param {Prompt} prompt */
export function promptContext(prompt) {
  const key = keyOf(prompt);
  const fields = prompt.fields.map((field, index) => ({
    ...field,
    draft: `${key} ${field.name} ${index}`,
    groups: optionGroups(field),
    when: field.when && JSON.stringify(field.when),
  }));
  return { ...prompt, key, fields, folded: prompt.place === "folded" };
}

/** Shows the fields whose condition holds, and gives their values. @param {Element} form */
function readFields(form) {
  /** @type {NonNullable<Answer["values"]>} */
  const values = {};
  for (const label of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll(".fof-field"))) {
    const when = label.dataset.when && JSON.parse(label.dataset.when);
    label.hidden = Boolean(when) && !when.values.includes(values[when.field]);
    const control = label.lastElementChild;
    if (label.hidden || !control || !isControl(control)) continue;
    const { name, value, type } = control;
    values[name] = type !== "number" ? value : value === "" ? null : Number(value);
  }
  return values;
}

/** @param {HTMLElement} root */
export const showConditionalFields = (root) => root.querySelectorAll("[data-prompt]").forEach(readFields);

/**
 * @param {HTMLElement} root
 * @param {(id: string) => {prompt: Prompt, send: (action: Answer) => Promise<unknown>} | undefined} find
 */
export function listenToPrompts(root, find) {
  root.addEventListener("change", () => showConditionalFields(root));
  root.addEventListener("keydown", (event) => {
    const field = /** @type {HTMLElement} */ (event.target);
    if (event.key !== "Enter" || !field.matches(".fof-field input")) return;
    const form = field.closest("[data-prompt]");
    const typed = field.getAttribute("name") === "total";
    /** @type {HTMLElement | null | undefined} */ (
      form?.querySelector(typed ? "[data-choice=typed]" : ".fof-primary")
    )?.click();
  });
  root.addEventListener("click", async (event) => {
    const button = /** @type {HTMLElement} */ (event.target).closest("button");
    const form = /** @type {HTMLElement | null | undefined} */ (button?.closest("[data-prompt]"));
    const found = find(form?.dataset.prompt ?? "");
    const choice = found?.prompt.choices.find(({ id }) => id === button?.dataset.choice);
    // The second half of a double click would land on whatever button has taken the first one's place.
    if (!form || !found || !choice || busy.has(found.prompt.id) || event.detail > 1) return;
    const { prompt, send } = found;
    const values = readFields(form);
    const typed = [...drafts].filter(([draft]) => draft.startsWith(`${keyOf(prompt)} `));
    busy.add(prompt.id);
    try {
      if (choice.confirm && !(await confirm(word(choice.confirm)))) return;
      if (!(await attempt(answer(prompt.id, choice, values, send)))) return;
      for (const [draft, value] of typed) if (drafts.get(draft) === value) drafts.delete(draft);
    } finally {
      busy.delete(prompt.id);
    }
  });
}
