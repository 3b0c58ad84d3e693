/** @param {string} name @param {unknown} data */
export function downloadJson(name, data) {
  foundry.utils.saveDataToFile(`${JSON.stringify(data, null, 2)}\n`, "application/json", name);
}

/** @param {string} name @param {string} text */
export const downloadText = (name, text) => foundry.utils.saveDataToFile(text, "text/plain", name);
