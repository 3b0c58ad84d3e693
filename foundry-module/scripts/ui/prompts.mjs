// Draws any prompt, and answers it.
import { attempt } from "../foundry/notices.mjs";
import { portraitOf } from "../foundry/tokens.mjs";
import { say, word } from "../language/words.mjs";
import { answer } from "../table/answers.mjs";
import { confirm } from "./dialogs.mjs";
import { drafts } from "./morph.mjs";

/** @import { Answer } from "../../../schemas/incoming" */
/** @import { Choice, Prompt, PromptField } from "../../../schemas/outgoing" */
/** @typedef {NonNullable<Choice["steps"]>[number]} Step */

/** The prompts whose answer is on its way, so that a double click is one. @type {Set<string>} */
const busy = new Set();

/** A prompt's id without its count, which stays the same while the question does. @param {Prompt} prompt */
const keyOf = (prompt) => prompt.id.slice(0, prompt.id.lastIndexOf(":"));

/** @param {PromptField} field @param {boolean} inRow Its row shows the chosen option's figure. */
function optionGroups({ options = [], value }, inRow) {
  const marked = options.map((option) => {
    const { label, figure } = option;
    const text = figure && !inRow ? say("chip.plain", { label, value: figure }) : word(label);
    return { ...option, text, selected: option.value === value };
  });
  const groups = Map.groupBy(marked, ({ group }) => (group ? word(group) : ""));
  return [...groups].map(([label, options]) => ({ label, options }));
}

/** A choice with more to show than its label gets a row to itself. @param {Choice} choice */
const isRow = ({ detail, figure, field }) => Boolean(detail || figure || field);

/** @param {Step} step */
export const stepContext = (step) => ({
  ...step,
  portrait: portraitOf(step),
  initial: [...step.names[0]][0],
});

/** A line of a plan, for a screen reader. @param {Step} step */
const spoken = ({ names, deed, notes }) => `${word(names)} ${word([deed, ...notes])}`;

/**
 * A shorter form for the GM's window, which has room for only a few words.
 * @param {Prompt["text"][number]} line
 */
const gistOf = (line) => (line.key === "plan.yours" ? say("ui.asked_for", line.args) : word(line));

/** @param {Prompt} prompt @param {boolean} [folded] */
export function promptContext(prompt, folded = prompt.place === "folded") {
  const key = keyOf(prompt);
  const fields = prompt.fields.map((field, index) => {
    const inRow = prompt.choices.some((choice) => choice.field === field.name);
    const when = field.when && JSON.stringify(field.when);
    return {
      ...field,
      inRow,
      when,
      draft: `${key} ${field.name} ${index}`,
      groups: optionGroups(field, inRow),
    };
  });
  const rows = prompt.choices.filter(isRow).map((choice) => ({
    ...choice,
    select: fields.find(({ name }) => name === choice.field),
    steps: choice.steps?.map(stepContext),
    verb: prompt.look === "plan" && say("ui.propose"),
    description: [choice.steps?.map(spoken), choice.detail, choice.figure].flatMap((each) => each ?? []),
  }));
  const buttons = prompt.choices.filter((choice) => !isRow(choice));
  // The button that the text proposes comes straight after the text, and the alternatives follow as rows.
  const lead = rows.length ? buttons.find(({ primary }) => primary) : undefined;
  return {
    ...prompt,
    key,
    folded,
    rows,
    fields: fields.filter(({ inRow }) => !inRow),
    lead,
    buttons: buttons.filter((choice) => choice !== lead),
    brief: !fields.length && !rows.length,
    // A player's answer must be readable at a glance even while its prompt is folded.
    gist: folded && prompt.audience.length > 0 && prompt.text.map(gistOf).join(" "),
  };
}

/** Drops case and accents, for searching. @param {string} text */
const searchable = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Narrows a long list to what its search box holds. @param {HTMLInputElement} box @param {HTMLSelectElement} list */
function search(box, list) {
  const wanted = searchable(box.value).split(/\s+/);
  const options = [...list.options];
  for (const option of options) {
    // Safari shows a hidden option.
    option.hidden = option.disabled = !wanted.every((part) => searchable(option.text).includes(part));
  }
  for (const group of list.querySelectorAll("optgroup")) group.hidden = !group.querySelector(":enabled");
  if (!list.selectedOptions[0] || list.selectedOptions[0].hidden)
    list.selectedIndex = options.findIndex(({ hidden }) => !hidden);
  list.parentElement?.querySelector("[role=status]")?.toggleAttribute("hidden", list.selectedIndex >= 0);
}

/**
 * Updates the parts of a prompt that depend on its fields, and returns the fields' values.
 * @param {Element} form
 */
function readFields(form) {
  /** @type {NonNullable<Answer["values"]>} */
  const values = {};
  for (const field of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll(".fof-field"))) {
    const when = field.dataset.when && JSON.parse(field.dataset.when);
    field.hidden = Boolean(when) && !when.values.includes(values[when.field]);
    if (field.hidden) continue;
    const list = field.querySelector("select");
    const box = /** @type {HTMLInputElement | null} */ (field.querySelector("[type=search]"));
    if (list && box) search(box, list);
    const figure = field.closest(".fof-option")?.querySelector(".fof-figure");
    const chosen = list?.selectedOptions[0]?.dataset.figure;
    if (figure && chosen) figure.textContent = chosen;
    const { name, value, type } = /** @type {HTMLInputElement} */ (field.querySelector("[name]"));
    values[name] = type !== "number" ? value : value === "" ? null : Number(value);
  }
  return values;
}

/** @param {HTMLElement} root */
export const refreshPrompts = (root) => root.querySelectorAll("[data-prompt]").forEach(readFields);

/** The button that Enter in this field stands for. @param {Element} field */
function defaultButton(field) {
  const form = field.closest("[data-prompt]");
  const typed = field.getAttribute("name") === "total";
  return /** @type {HTMLElement | null | undefined} */ (
    form?.querySelector(typed ? "[data-choice=typed]" : ".fof-primary, .fof-buttons > :only-child")
  );
}

/**
 * @param {HTMLElement} root
 * @param {(id: string) => {prompt: Prompt, send: (action: Answer) => Promise<unknown>} | undefined} find
 */
export function listenToPrompts(root, find) {
  for (const kind of ["input", "change"]) root.addEventListener(kind, () => refreshPrompts(root));
  root.addEventListener("keydown", (event) => {
    const field = /** @type {HTMLElement} */ (event.target);
    // Enter also picks a word in a Japanese or Chinese keyboard's list.
    if (event.key === "Enter" && !event.isComposing && field.matches(".fof-field :is(input, [size])"))
      defaultButton(field)?.click();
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
