// A document's sheet, as far as opening it (foundry-vtt-types client/documents/abstract/client-document, `sheet`).
// It shows the name, an actor's effects, and a journal's pages as stored.
import { escapeHTML } from "../core/utils.mjs";
import { ApplicationV2 } from "./application.mjs";

class Sheet extends ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: ["sheet"], position: { width: 420 } };

  async _renderHTML() {
    const shown = documents.get(this);
    const parts =
      shown.documentName === "Actor"
        ? shown.effects.map(({ name }) => `<p>${escapeHTML(name)}</p>`)
        : shown.pages.map(({ name, text }) => `<h1>${escapeHTML(name)}</h1>${text.content}`);
    return parts.join("");
  }

  _replaceHTML(html, content) {
    content.innerHTML = html;
  }
}

const [sheets, documents] = [new WeakMap(), new WeakMap()];

export function sheetOf(shown) {
  if (!sheets.has(shown)) sheets.set(shown, new Sheet({ window: { title: shown.name } }));
  documents.set(sheets.get(shown), shown);
  return sheets.get(shown);
}
