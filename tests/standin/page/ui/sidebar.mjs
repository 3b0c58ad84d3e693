// foundry-vtt-types client/applications/sidebar/{sidebar,sidebar-tab} and client/hooks. It starts collapsed, on
// the chat, and shows one tab at a time (the official release notes for 13.341).
import { Hooks } from "../core/hooks.mjs";
import { ui } from "../core/state.mjs";
import { stern } from "../core/stern.mjs";
import { Panel } from "./panel.mjs";

const element = document.getElementById("sidebar");

export const sidebar = stern("ui.sidebar", {
  element,
  tabGroups: { primary: "chat" },

  get expanded() {
    return element.classList.contains("expanded");
  },
  expand: () => sidebar.toggleExpanded(true),
  collapse: () => sidebar.toggleExpanded(false),

  toggleExpanded(expanded = !sidebar.expanded) {
    element.classList.toggle("expanded", expanded);
    Hooks.callAll("collapseSidebar", sidebar, !expanded);
  },

  changeTab(tab, group) {
    sidebar.tabGroups[group] = element.dataset.active = tab;
    Hooks.callAll("changeSidebarTab", ui[tab]);
  },
});

export class SidebarTab extends Panel {
  static DEFAULT_OPTIONS = { classes: ["sidebar-tab"] };

  get active() {
    return sidebar.tabGroups.primary === this.id;
  }

  /** The types do not say that this expands the sidebar, so it does not. */
  activate() {
    sidebar.changeTab(this.id, "primary");
  }
}

/** With `spread`, the other tabs stand beside the chat, as they do for a user who has popped them out. */
export function startSidebar({ spread }) {
  element.classList.toggle("spread", spread);
  element.classList.toggle("expanded", spread);
  element.querySelector("#sidebar-tabs").addEventListener("click", ({ target }) => {
    const { tab } = target.dataset;
    if (tab) ui[tab].activate();
    if (target.matches("button")) sidebar.toggleExpanded(tab ? true : undefined);
  });
}
