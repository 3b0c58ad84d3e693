/** @param {string} name @param {unknown} data */
export function downloadJson(name, data) {
  foundry.utils.saveDataToFile(`${JSON.stringify(data, null, 2)}\n`, "application/json", name);
}

/** @param {string} name @param {string} text */
export const downloadText = (name, text) => foundry.utils.saveDataToFile(text, "text/plain", name);

/**
 * Encodes a file's bytes as they are. Read as text, a UTF-16 file would be taken for UTF-8.
 * @param {Blob} file
 */
export async function inBase64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
