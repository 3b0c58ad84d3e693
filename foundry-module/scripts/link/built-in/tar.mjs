// Reads the runtime's packages. Python's own unpacking takes half a second longer, and cannot start as early.

const BLOCK = 512;

/** @param {Blob} archive A gzipped ustar archive of plain files. @returns {Promise<[string, Uint8Array<ArrayBuffer>][]>} */
export async function untar(archive) {
  const unzipped = archive.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(unzipped).arrayBuffer());
  const decoder = new TextDecoder();
  /** @type {[string, Uint8Array<ArrayBuffer>][]} */
  const files = [];
  for (let at = 0; bytes[at];) {
    const field = (/** @type {number} */ start, /** @type {number} */ length) =>
      decoder.decode(bytes.subarray(at + start, at + start + length)).split("\0")[0];
    const name = [field(345, 155), field(0, 100)].filter(Boolean).join("/");
    const size = parseInt(field(124, 12), 8);
    files.push([name, bytes.subarray(at + BLOCK, at + BLOCK + size)]);
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return files;
}
