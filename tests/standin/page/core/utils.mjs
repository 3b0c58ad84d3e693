// foundry-vtt-types common/utils/helpers and common/data/operators. All of these are `foundry.utils`.
import { boot } from "./state.mjs";

const OPERATOR = "__$OPERATOR$__";
const isPlain = (value) => value?.constructor === Object;
const isDeletion = (value) => isPlain(value) && Object.hasOwn(value, OPERATOR);
const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);
const mapValues = (object, fn) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, fn(v)]));

export const duplicate = (value) => JSON.parse(JSON.stringify(value));
export const getRoute = (path) => `${boot.prefix}/${path.replace(/^\/|\/$/g, "")}`;

export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  return isPlain(value) ? mapValues(value, deepClone) : value;
}

export function getProperty(object, path) {
  return path.split(".").reduce((at, key) => (Object(at) === at && key in at ? at[key] : undefined), object);
}

export const hasProperty = (object, path) => getProperty(object, path) !== undefined;

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  keys.reduce((at, key) => (key in at && at[key]) || (at[key] = {}), object)[last] = value;
  return true;
}

export function expandObject(object) {
  if (!isPlain(object)) return object;
  const expanded = {};
  for (const [path, value] of Object.entries(object)) setProperty(expanded, path, expandObject(value));
  return expanded;
}

export function flattenObject(object) {
  const flatten = ([key, value]) =>
    isPlain(value) && !isEmpty(value)
      ? Object.entries(flattenObject(value)).map(([inner, leaf]) => [`${key}.${inner}`, leaf])
      : [[key, value]];
  return Object.fromEntries(Object.entries(object).flatMap(flatten));
}

export function mergeObject(original, other = {}, options = {}) {
  const {
    inplace = true,
    overwrite = true,
    insertKeys = true,
    insertValues = true,
    recursive = true,
  } = options;
  const deletes = options.performDeletions || options.applyOperators;
  const target = inplace ? original : deepClone(original);
  for (const [key, value] of Object.entries(expandObject(other))) {
    const present = own(target, key);
    if (deletes && key.startsWith("-=")) delete target[key.slice(2)];
    else if (deletes && key.startsWith("==")) target[key.slice(2)] = deepClone(value);
    else if (deletes && isDeletion(value)) delete target[key];
    else if (present === undefined && !insertKeys) continue;
    else if (recursive && isPlain(value) && isPlain(present)) {
      mergeObject(present, value, { ...options, inplace: true, insertKeys: insertValues });
    } else if (overwrite || present === undefined) {
      target[key] = isPlain(value) ? mergeObject({}, value, { performDeletions: deletes }) : value;
    }
  }
  return target;
}

export function objectsEqual(a, b) {
  if (!(isPlain(a) && isPlain(b)) && !(Array.isArray(a) && Array.isArray(b))) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => objectsEqual(a[key], own(b, key)));
}

export function diffObject(original, other) {
  const difference = {};
  for (const [key, value] of Object.entries(other)) {
    const present = own(original, key.replace(/^[-=]=/, ""));
    if (key.startsWith("-=") || isDeletion(value)) {
      if (present !== undefined) difference[key] = value;
    } else if (isPlain(value) && isPlain(present) && !key.startsWith("==")) {
      const inner = diffObject(present, value);
      if (!isEmpty(inner)) difference[key] = inner;
    } else if (!objectsEqual(present, value)) difference[key] = value;
  }
  return difference;
}

export function isEmpty(value) {
  if (value instanceof Set || value instanceof Map) return !value.size;
  return value == null || (typeof value === "object" && !Object.keys(value).length);
}

export function isNewerVersion(version, than) {
  return String(version).localeCompare(String(than), "en", { numeric: true }) > 0;
}

export function randomID(length = 16) {
  const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (n) => letters[n % 62]).join("");
}

export function escapeHTML(text) {
  const entities = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };
  return String(text).replace(/[&<>"']/g, (character) => entities[character]);
}

export function debounce(callback, delay) {
  let timer;
  return function (...args) {
    clearTimeout(timer);
    timer = setTimeout(() => callback.apply(this, args), delay);
  };
}

/** client/utils/helpers */
export function saveDataToFile(data, type, filename) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
}
