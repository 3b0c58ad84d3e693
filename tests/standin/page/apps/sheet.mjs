// A document's sheet, as far as opening it (foundry-vtt-types client/documents/abstract/client-document, `sheet`).
// It shows the name, an actor's effects, and a journal's pages as stored.
import { Hooks } from "../core/hooks.mjs";
import { i18n } from "../core/i18n.mjs";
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

/**
 * client/applications/sheets/actor-sheet, and GetHeaderControlsApplicationV2 in client/hooks. The types lack a
 * control's `onClick`, which public modules for v13 and v14 rely on.
 */
class ActorSheetV2 extends Sheet {
  get document() {
    return documents.get(this);
  }

  /** Foundry keeps the controls in a menu behind the header's toggle. */
  _replaceHTML(html, content) {
    super._replaceHTML(html, content);
    const controls = [];
    Hooks.callAll("getHeaderControlsActorSheetV2", this, controls);
    for (const { label, onClick } of controls) {
      const button = Object.assign(document.createElement("button"), { textContent: i18n.localize(label) });
      button.addEventListener("click", onClick);
      content.append(button);
    }
  }
}

const [sheets, documents] = [new WeakMap(), new WeakMap()];

export function sheetOf(shown) {
  const Kind = shown.documentName === "Actor" ? ActorSheetV2 : Sheet;
  if (!sheets.has(shown)) sheets.set(shown, new Kind({ window: { title: shown.name } }));
  documents.set(sheets.get(shown), shown);
  return sheets.get(shown);
}
