// JSON values as compressed bytes, and bytes as text that Foundry can store.

const CHUNK = 16_384; // a call takes only so many arguments

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  let text = "";
  for (let start = 0; start < bytes.length; start += CHUNK)
    text += String.fromCharCode(...bytes.subarray(start, start + CHUNK));
  return btoa(text);
}

/** @param {string} text */
export function fromBase64(text) {
  const characters = atob(text);
  return new Uint8Array(characters.length).map((_, index) => characters.charCodeAt(index));
}

/** @param {string | Uint8Array} input @param {CompressionStream | DecompressionStream} stream */
const through = (input, stream) =>
  new Response(new Response(/** @type {BodyInit} */ (input)).body?.pipeThrough(stream));

/** @param {unknown} value */
export const pack = async (value) =>
  new Uint8Array(await through(JSON.stringify(value), new CompressionStream("deflate")).arrayBuffer());

/** It rejects if the bytes are damaged. @param {Uint8Array} bytes @returns {Promise<any>} */
export const unpack = (bytes) => through(bytes, new DecompressionStream("deflate")).json();
