/** @param {unknown} data */
export const asJson = (data) => `${JSON.stringify(data, null, 2)}\n`;

/** @param {string} name @param {unknown} data */
export function downloadJson(name, data) {
  foundry.utils.saveDataToFile(asJson(data), "application/json", name);
}

/** @param {string} name @param {string} text */
export const downloadText = (name, text) => foundry.utils.saveDataToFile(text, "text/plain", name);
