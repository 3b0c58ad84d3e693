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

/** @param {Node} node @returns {node is Element} */
const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;

/** @param {Node} node */
const keyOf = (node) =>
  isElement(node) ? `${node.nodeName} ${node.getAttribute("data-key")}` : node.nodeName;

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

/** What its markup says, whatever the user has entered since. @param {Control} control */
function storedIn(control) {
  if ("options" in control) {
    const options = [...control.options];
    return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
  }
  return "checked" in control && control.type === "checkbox" ? control.defaultChecked : control.defaultValue;
}

/** A control shows its draft, until that has been stored. @param {Control} control */
function showValue(control) {
  const [name, stored] = [control.dataset.draft ?? "", storedIn(control)];
  if (drafts.get(name) === stored) drafts.delete(name);
  const draft = drafts.get(name);
  const offered = !("options" in control) || [...control.options].some((option) => option.value === draft);
  setValue(control, draft !== undefined && offered ? draft : stored);
}

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (isElement(old) && isElement(fresh)) {
    copyAttributes(old, fresh);
    updateChildren(old, fresh);
  } else old.nodeValue = fresh.nodeValue;
}

/** This is several times quicker than `childNodes`. @param {Node} parent */
function childrenOf(parent) {
  const children = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** @param {Node} old @param {Node} fresh */
function updateChildren(old, fresh) {
  const spare = Map.groupBy(childrenOf(old), keyOf);
  const wanted = childrenOf(fresh).map((child) => {
    const match = spare.get(keyOf(child))?.shift();
    if (match) update(match, child);
    return match ?? child;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  // Moving an element takes its focus away, so text nodes are moved instead.
  let next = old.firstChild;
  for (const node of wanted) {
    while (isElement(node) && next && !isElement(next)) {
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
  for (const control of root.querySelectorAll("input, select, textarea"))
    if (isControl(control)) showValue(control);
  if (focus) restoreFocus(root, focus);
}

/** @param {HTMLElement} root */
export function keepDrafts(root) {
  root.addEventListener("input", ({ target }) => {
    const control = /** @type {Node} */ (target);
    if (isControl(control) && control.dataset.draft) drafts.set(control.dataset.draft, valueOf(control));
  });
}
