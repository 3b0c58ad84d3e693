// foundry-vtt-types client/applications/sidebar/tabs/actor-directory
import { game } from "../core/state.mjs";
import { escapeHTML } from "../core/utils.mjs";
import { SidebarTab } from "./sidebar.mjs";

export class ActorDirectory extends SidebarTab {
  static DEFAULT_OPTIONS = { id: "actors" };

  async _renderHTML() {
    const row = ({ id, name }) =>
      `<li class="directory-item" draggable="true" data-entry-id="${id}">${escapeHTML(name)}</li>`;
    const rows = game.actors.filter(({ visible }) => visible).map(row);
    return { header: "<h2>Actors</h2>", directory: `<ol class="directory-list">${rows.join("")}</ol>` };
  }

  async _onFirstRender() {
    this.element.addEventListener("click", ({ target }) => {
      game.actors.get(target.dataset.entryId)?.sheet.render({ force: true });
    });
    this.element.addEventListener("dragstart", ({ target, dataTransfer }) => {
      dataTransfer.setData(
        "text/plain",
        JSON.stringify(game.actors.get(target.dataset.entryId).toDragData()),
      );
    });
  }
}
