// Which retreats have their panel on the screen. Foundry shows one sidebar tab at a time, the chat scrolls on,
// and anybody's card can be deleted.
import { isPassingNotice } from "../foundry/interface.mjs";
import { Signal } from "../foundry/signal.mjs";

// A panel is in sight if this share of it shows, or this much of one that is taller than the chat.
const ENOUGH = { share: 0.6, pixels: 300 };

export const sightChanged = new Signal();

/** The retreat of each panel. @type {WeakMap<Element, string>} */
const retreats = new WeakMap();
/** @type {Set<Element>} */
const showing = new Set();

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting, intersectionRatio, intersectionRect } of entries) {
      const enough = intersectionRatio >= ENOUGH.share || intersectionRect.height >= ENOUGH.pixels;
      if (isIntersecting && enough && !isPassingNotice(target)) showing.add(target);
      else showing.delete(target);
    }
    sightChanged.emit();
  },
  { threshold: [0, 0.2, 0.4, ENOUGH.share, 0.8] },
);

/** @param {Element} panel @param {string} retreat */
export function watchSight(panel, retreat) {
  retreats.set(panel, retreat);
  observer.observe(panel);
}

/** @param {string} retreat */
export const isInSight = (retreat) => [...showing].some((panel) => retreats.get(panel) === retreat);
