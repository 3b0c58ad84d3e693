// foundry-vtt-types client/helpers/hooks
import { stern } from "./stern.mjs";

const listeners = new Map();
let nextId = 1;

function run(name, listener, args) {
  if (listener.once) Hooks.off(name, listener.id);
  try {
    return listener.fn(...args);
  } catch (error) {
    // One listener's failure does not stop the others, but tests get to see it.
    reportError(error);
  }
}

export const Hooks = stern("Hooks", {
  on(name, fn, { once = false } = {}) {
    listeners.set(name, [...(listeners.get(name) ?? []), { id: nextId, fn, once }]);
    return nextId++;
  },
  once: (name, fn) => Hooks.on(name, fn, { once: true }),
  off(name, which) {
    listeners.set(
      name,
      (listeners.get(name) ?? []).filter(({ id, fn }) => id !== which && fn !== which),
    );
  },
  call: (name, ...args) =>
    (listeners.get(name) ?? []).every((listener) => run(name, listener, args) !== false),
  callAll(name, ...args) {
    for (const listener of listeners.get(name) ?? []) run(name, listener, args);
    return true;
  },
});
