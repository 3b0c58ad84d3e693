/**
 * Listens to some hooks for as long as an action takes.
 * @template T
 * @param {{[Hook in Hooks.HookName]?: Hooks.Function<Hook>}} listeners
 * @param {() => T | Promise<T>} action
 */
export async function withHooks(listeners, action) {
  const untyped = /** @type {any} */ (Hooks);
  const added = Object.entries(listeners).map(([hook, listener]) => [hook, untyped.on(hook, listener)]);
  try {
    return await action();
  } finally {
    for (const [hook, id] of added) untyped.off(hook, id);
  }
}
