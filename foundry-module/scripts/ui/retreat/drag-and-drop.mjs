// Dragging creatures between Forces, and actors in from the sidebar.
import { droppedActorUuid } from "../../foundry/combats.mjs";

const OURS = "application/x-fight-or-flight";

/** @param {Event} event @param {string} selector */
const within = (event, selector) =>
  /** @type {HTMLElement | null | undefined} */ (/** @type {Element} */ (event.target).closest?.(selector));

/**
 * @param {HTMLElement} root
 * @param {{moved: (creatures: string[], to: string) => unknown, joined: (actorUuid: string, to: string) => unknown}} handlers
 */
export function listenToDrags(root, { moved, joined }) {
  root.addEventListener("dragstart", (event) => {
    const keys = within(event, "[data-drag]")?.dataset.drag;
    if (keys) event.dataTransfer?.setData(OURS, keys);
  });
  /** @param {Element | null} [target] */
  const mark = (target) => {
    for (const each of root.querySelectorAll("[data-drop]"))
      each.classList.toggle("fof-target", each === target);
  };
  root.addEventListener("dragover", (event) => {
    const target = within(event, "[data-drop]");
    mark(target);
    if (target) event.preventDefault();
  });
  for (const kind of ["dragleave", "dragend", "drop"]) root.addEventListener(kind, () => mark());
  root.addEventListener("drop", (event) => {
    const to = within(event, "[data-drop]")?.dataset.drop;
    if (!to) return;
    event.preventDefault();
    const keys = event.dataTransfer?.getData(OURS);
    const actor = droppedActorUuid(event);
    if (keys) moved(JSON.parse(keys), to);
    else if (actor && !["aside", "new"].includes(to)) joined(actor, to);
  });
}
