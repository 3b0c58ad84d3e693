// A `<details data-fold>` stays as the user left it, even when Foundry replaces the card that holds it.

/** @type {Set<string | undefined>} */
const opened = new Set();

/** @param {string} fold */
export const isUnfolded = (fold) => opened.has(fold);

/** @param {ParentNode} root */
export function restoreFolds(root) {
  for (const fold of root.querySelectorAll("details"))
    if (fold.dataset.fold) fold.open = opened.has(fold.dataset.fold);
}

/** @param {HTMLElement} root */
export function keepFolds(root) {
  /** @param {Event} event */
  function note({ target }) {
    const { open, dataset } = /** @type {HTMLDetailsElement} */ (target);
    if (!dataset.fold || open === opened.has(dataset.fold)) return;
    opened[open ? "add" : "delete"](dataset.fold);
    // The press may have begun on a card that has since been replaced.
    const twins = root.ownerDocument.querySelectorAll(`[data-fold="${CSS.escape(dataset.fold)}"]`);
    for (const twin of twins) twin.toggleAttribute("open", open);
  }
  root.addEventListener("toggle", note, { capture: true });
}
