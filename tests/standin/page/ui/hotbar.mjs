// foundry-vtt-types client/applications/ui/hotbar
import { game } from "../core/state.mjs";
import { escapeHTML } from "../core/utils.mjs";
import { Panel } from "./panel.mjs";

export class Hotbar extends Panel {
  static DEFAULT_OPTIONS = { id: "hotbar" };

  get page() {
    return 1;
  }

  async _renderHTML() {
    const button = (macro) =>
      `<button type="button" data-action="execute">${escapeHTML(macro.name)}</button>`;
    const slots = game.user
      .getHotbarMacros()
      .map(
        ({ slot, macro }) => `<li class="slot" data-slot="${slot}">${macro ? button(macro) : slot % 10}</li>`,
      );
    return { slots: `<menu id="action-bar">${slots.join("")}</menu>` };
  }

  _onClickAction(_event, target) {
    game.macros.get(game.user.hotbar[target.closest(".slot").dataset.slot]).execute();
  }
}
