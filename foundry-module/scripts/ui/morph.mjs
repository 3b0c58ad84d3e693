// Redraws in place. Replacing the elements would lose focus, scroll, an open list, and a click under way.
import { noteFocus, restoreFocus } from "./focus.mjs";
import { restoreFolds } from "./folds.mjs";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** What has been typed and not yet stored, by `data-draft`. It outlives a redrawn card or a closed window. @type {Map<string, string | boolean>} */
export const drafts = new Map();

/**
 * This goes by tag name, since `instanceof` fails in a window that is popped out.
 * @param {Node} node
 * @returns {node is Control}
 */
const isControl = (node) => ["INPUT", "SELECT", "TEXTAREA"].includes(node.nodeName);

/** @param {Control} control */
export const valueOf = (control) =>
  "checked" in control && control.type === "checkbox" ? control.checked : control.value;

/** @param {Control} control @param {string | boolean} value */
function setValue(control, value) {
  if (valueOf(control) === value) return;
  Object.assign(control, typeof value === "boolean" ? { checked: value } : { value });
}

/** @param {Node} node */
const keyOf = (node) => `${node.nodeName} ${/** @type {HTMLElement} */ (node).dataset?.key ?? ""}`;

/** @param {Element} old @param {Element} fresh */
function copyAttributes(old, fresh) {
  // A section stays folded or unfolded as the user left it.
  const names = new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()]);
  names.delete("open");
  if (old.matches("[data-place]:focus")) names.delete("tabindex");
  for (const name of names) {
    const value = fresh.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
}

/** @param {Control} control @param {string | boolean} stored */
function showStored(control, stored) {
  const draft = control.dataset.draft ?? "";
  if (drafts.get(draft) === stored) drafts.delete(draft);
  if (!drafts.has(draft)) setValue(control, stored);
}

/** @param {Node} node */
const controlsIn = (node) =>
  /** @type {NodeListOf<Control>} */ (
    /** @type {Element} */ (node).querySelectorAll("input, select, textarea")
  );

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const stored = isControl(fresh) ? valueOf(fresh) : "";
  if (old.isEqualNode(fresh)) {
    // Equal markup needs no work, unless it holds a control, whose value is not part of its markup.
    const twins = controlsIn(fresh);
    controlsIn(old).forEach((control, index) => showStored(control, valueOf(twins[index])));
  } else {
    copyAttributes(/** @type {Element} */ (old), /** @type {Element} */ (fresh));
    updateChildren(old, fresh);
  }
  if (isControl(old)) showStored(old, stored);
}

/** @param {Node} old @param {Node} fresh */
function updateChildren(old, fresh) {
  const spare = Map.groupBy([...old.childNodes], keyOf);
  const wanted = [...fresh.childNodes].map((child) => {
    const match = spare.get(keyOf(child))?.shift();
    if (match) update(match, child);
    return match ?? child;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  // Moving an element takes its focus away, so text nodes are moved instead.
  let next = old.firstChild;
  for (const node of wanted) {
    while (node.nodeType === Node.ELEMENT_NODE && next && next.nodeType !== Node.ELEMENT_NODE) {
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
    if (node === next) next = next.nextSibling;
    else old.insertBefore(node, next);
  }
}

/** Siblings of one tag that come and go need a `data-key`. @param {HTMLElement} root @param {string} html */
export function morph(root, html) {
  const fresh = root.ownerDocument.createElement("template");
  fresh.innerHTML = html;
  // Without this, Foundry's own key bindings take Tab and Space from a button that is not in a form.
  for (const each of fresh.content.querySelectorAll("button, summary, [data-place], [tabindex]"))
    each.setAttribute("data-keyboard-focus", "true");
  restoreFolds(fresh.content);
  const focus = noteFocus(root);
  updateChildren(root, fresh.content);
  for (const control of root.querySelectorAll("[data-draft]")) {
    if (!isControl(control)) continue;
    const draft = drafts.get(control.dataset.draft ?? "");
    const offered = !("options" in control) || [...control.options].some((option) => option.value === draft);
    if (draft !== undefined && offered) setValue(control, draft);
  }
  if (focus) restoreFocus(root, focus);
}

/** @param {HTMLElement} root */
export function keepDrafts(root) {
  root.addEventListener("input", ({ target }) => {
    const control = /** @type {Node} */ (target);
    if (isControl(control) && control.dataset.draft) drafts.set(control.dataset.draft, valueOf(control));
  });
}
