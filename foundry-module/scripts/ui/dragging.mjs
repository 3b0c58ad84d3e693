// Dragging creatures between Forces, and actors in from the sidebar.
import { droppedActorUuid } from "../foundry/combats.mjs";

const OURS = "application/x-fight-or-flight";

/** @param {Event} event @param {string} selector */
const within = (event, selector) =>
  /** @type {HTMLElement | null | undefined} */ (/** @type {Element} */ (event.target).closest?.(selector));

/**
 * @param {HTMLElement} root
 * @param {{moved: (creature: string, to: string) => unknown, joined: (actorUuid: string, to: string) => unknown}} handlers
 */
export function listenToDrags(root, { moved, joined }) {
  root.addEventListener("dragstart", (event) => {
    const creature = within(event, "[data-drag]")?.dataset.drag;
    if (creature) event.dataTransfer?.setData(OURS, creature);
  });
  root.addEventListener("dragover", (event) => void (within(event, "[data-drop]") && event.preventDefault()));
  root.addEventListener("drop", (event) => {
    const to = within(event, "[data-drop]")?.dataset.drop;
    if (!to) return;
    event.preventDefault();
    const creature = event.dataTransfer?.getData(OURS);
    const actor = droppedActorUuid(event);
    if (creature) moved(creature, to);
    else if (actor && to !== "aside") joined(actor, to);
  });
}
