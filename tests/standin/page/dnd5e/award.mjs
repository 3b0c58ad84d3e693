// dnd5e module/applications/award.mjs: its options and its field for XP. It hands nothing out.
import { ApplicationV2 } from "../apps/application.mjs";

export class Award extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    award: { currency: null, each: false, xp: null },
    classes: ["award"],
    position: { width: 350 },
    window: { title: "Award" },
  };

  async _renderHTML() {
    return `<label>XP <input type="number" name="xp" value="${Number(this.options.award.xp)}"></label>`;
  }

  _replaceHTML(html, content) {
    content.innerHTML = html;
  }
}
