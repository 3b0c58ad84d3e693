import { ApplicationV2 } from "../apps/application.mjs";
import { Hooks } from "../core/hooks.mjs";

/** A frameless application that takes the place of the page's element with its id. */
export class Panel extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    tag: "section",
    classes: ["panel"],
    window: { frame: false, positioned: false },
  };

  /** Redraw after any write to these kinds of document, once for a whole batch. */
  redrawOn(...kinds) {
    let due = false;
    const redraw = () => {
      if (due) return;
      due = true;
      queueMicrotask(() => {
        due = false;
        this.render();
      });
    };
    for (const kind of kinds)
      for (const action of ["create", "update", "delete"]) Hooks.on(action + kind, redraw);
    return this;
  }

  /** Only the panel's own parts are replaced, so what a module added beside them piles up. */
  _replaceHTML(parts, content) {
    for (const [name, html] of Object.entries(parts)) {
      const fresh = document.createRange().createContextualFragment(html).firstElementChild;
      const prior = content.querySelector(`[data-application-part="${name}"]`);
      const top = prior?.scrollTop ?? 0;
      fresh.dataset.applicationPart = name;
      if (prior) prior.replaceWith(fresh);
      else content.append(fresh);
      if (top) fresh.scrollTop = top;
    }
  }
}

export const iconButton = (action, label, icon) =>
  `<button type="button" class="icon fa-solid fa-${icon}" data-action="${action}" aria-label="${label}" title="${label}"></button>`;
