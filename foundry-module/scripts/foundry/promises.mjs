/**
 * Settles as `work` does, or else as `otherwise` does once the time is up.
 * @template T, [Late=undefined]
 * @param {number} ms
 * @param {T | Promise<T>} work
 * @param {() => Late} [otherwise]
 * @returns {Promise<T | Late>}
 */
export function within(ms, work, otherwise) {
  const { promise: late, resolve } = Promise.withResolvers();
  const timer = setTimeout(resolve, ms);
  return Promise.race([work, late.then(otherwise)]).finally(() => clearTimeout(timer));
}

/** Makes a second call join a run that is under way. @template T @param {() => Promise<T>} task */
export function joinable(task) {
  /** @type {Promise<T> | null} */
  let running = null;
  return () => (running ??= task().finally(() => (running = null)));
}
