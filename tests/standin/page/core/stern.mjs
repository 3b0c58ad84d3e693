/** Members that were read but are not modelled, kept even if the reader caught the error. */
export const unmodelled = [];

// Probed by the language, by Handlebars and by serialisers, on any object.
const PROBES = ["then", "toJSON", "toHTML"];
const traps = new Map();

export function notModelled(what) {
  unmodelled.push(what);
  throw new Error(`The stand-in does not model ${what}`);
}

function trap(base, label, absent) {
  const silent = new Set([...PROBES, ...absent]);
  return new Proxy(Object.create(base), {
    get(target, key, receiver) {
      if (typeof key === "symbol" || key in target) return Reflect.get(target, key, receiver);
      return silent.has(key) ? undefined : notModelled(`${label ?? receiver.constructor.name}.${key}`);
    },
  });
}

/**
 * Make reads of missing members throw, except those known to be `absent` in Foundry.
 * The trap ends the prototype chain, so members that exist cost nothing and private fields work.
 */
export function stern(label, object, absent = []) {
  if (!traps.has(label)) traps.set(label, trap(Object.prototype, label, absent));
  return Object.setPrototypeOf(object, traps.get(label));
}

/** The same for a base class, its instances and its subclasses. */
export function sternClass(cls, absent = []) {
  Object.setPrototypeOf(cls.prototype, trap(Object.prototype, null, absent));
  Object.setPrototypeOf(cls, trap(Function.prototype, cls.name, absent));
}
