// Restores keyboard focus when the focused element is moved, replaced or removed.
// A `data-place` attribute names a part of a screen, so that it can be found again after a redraw.

/** @typedef {{element: HTMLElement, name: string, places: string[], caret: [number, number] | null}} Focus */

const FOCUSABLE = "button, summary, input, select, textarea, [tabindex]";

/** @param {HTMLElement} element @returns {string[]} From the innermost out. */
function placesOf(element) {
  /** @type {HTMLElement | null} */
  const place = element.closest("[data-place]");
  return place?.parentElement ? [String(place.dataset.place), ...placesOf(place.parentElement)] : [];
}

/** @param {HTMLElement} element */
const nameOf = (element) =>
  [element.nodeName, element.dataset.draft ?? element.dataset.key, placesOf(element)[0]].join();

/** @param {HTMLElement} root @param {string} selector */
const shown = (root, selector) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]).filter((each) =>
    each.checkVisibility(),
  );

/**
 * Returns null unless the user is using the keyboard inside `root`.
 * @param {HTMLElement} root
 * @returns {Focus | null}
 */
export function noteFocus(root) {
  /** @type {HTMLInputElement | null} */
  const element = root.querySelector(":focus-visible");
  if (!element) return null;
  const { selectionStart: start, selectionEnd: end } = element;
  const caret = typeof start === "number" ? /** @type {[number, number]} */ ([start, end]) : null;
  return { element, name: nameOf(element), places: placesOf(element), caret };
}

/**
 * Focuses the first of these places that is on screen, or else the first that exists.
 * It never focuses a button, which a second Enter would press unseen.
 * @param {HTMLElement} root
 * @param {string[]} [places]
 */
export function focusPlace(root, places = []) {
  const all = shown(root, "[data-place]");
  const place = places.flatMap((name) => all.filter((each) => each.dataset.place === name))[0] ?? all[0];
  if (!place) return;
  place.tabIndex = -1;
  place.addEventListener("blur", () => place.removeAttribute("tabindex"), { once: true });
  place.focus();
}

/** Whether no control has focus, so that taking it interrupts nobody. @param {HTMLElement} root */
export function keyboardIsFree({ ownerDocument: { activeElement, body } }) {
  return !activeElement || activeElement === body || !activeElement.checkVisibility();
}

/** @param {HTMLElement} root @param {Focus} focus */
export function restoreFocus(root, { element, name, places, caret }) {
  if (!keyboardIsFree(root)) return;
  const candidates = shown(root, FOCUSABLE).filter((each) => !each.matches(":disabled"));
  const twin = candidates.includes(element) ? element : candidates.find((each) => nameOf(each) === name);
  if (!twin) return focusPlace(root, places);
  twin.focus();
  if (caret) /** @type {HTMLInputElement} */ (twin).setSelectionRange(...caret);
}

/**
 * Foundry's key bindings are off while one of our controls has focus. Escape drops the focus.
 * @param {HTMLElement} root
 */
export function releaseOnEscape(root) {
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    if (!event.defaultPrevented) /** @type {HTMLElement} */ (event.target).blur();
  });
}
