// foundry-vtt-types client/applications/sidebar/tabs/combat-tracker; the rows' selectors are those in
// dnd5e module/applications/combat/combat-tracker.mjs.
import { game } from "../core/state.mjs";
import { escapeHTML } from "../core/utils.mjs";
import { iconButton } from "./panel.mjs";
import { SidebarTab } from "./sidebar.mjs";

function row(combatant) {
  const { id, name, hidden, isDefeated, initiative, combat } = combatant;
  const states = [combat.combatant === combatant && "active", hidden && "hide", isDefeated && "defeated"];
  const controls =
    iconButton("toggleDefeated", "Mark Defeated", "skull") +
    iconButton("remove", "Remove Combatant", "trash");
  return `<li class="combatant ${states.filter(Boolean).join(" ")}" data-combatant-id="${id}">
    <strong class="name">${escapeHTML(name)}</strong>${game.user.isGM ? controls : ""}
    <span class="token-initiative">${initiative ?? ""}</span></li>`;
}

function controls(combat) {
  const button = (action, label) => `<button type="button" data-action="${action}">${label}</button>`;
  if (!combat) return "";
  if (!game.user.isGM) return combat.combatant?.isOwner ? button("nextTurn", "End Turn") : "";
  if (!combat.started) return button("startCombat", "Begin Combat");
  return [
    iconButton("previousTurn", "Previous Turn", "arrow-left"),
    button("endCombat", "End Combat"),
    iconButton("nextTurn", "Next Turn", "arrow-right"),
    iconButton("nextRound", "Next Round", "forward-step"),
  ].join("");
}

export class CombatTracker extends SidebarTab {
  static DEFAULT_OPTIONS = { id: "combat" };

  get viewed() {
    return game.combats.viewed;
  }

  async _prepareContext() {
    return { combat: this.viewed, user: game.user };
  }

  async _renderHTML({ combat }) {
    const title = !combat ? "No Encounter" : combat.started ? `Round ${combat.round}` : "Not Started";
    const rows = combat?.turns.filter(({ visible }) => visible).map(row) ?? [];
    return {
      header: `<header class="combat-tracker-header"><h2 class="encounter-title">${title}</h2></header>`,
      tracker: `<ol class="combat-tracker">${rows.join("")}</ol>`,
      footer: `<nav class="combat-controls">${controls(combat)}</nav>`,
    };
  }

  _onClickAction(_event, target) {
    const { action } = target.dataset;
    const combatant = this.viewed?.combatants.get(target.closest(".combatant")?.dataset.combatantId);
    if (action === "toggleDefeated") combatant.update({ defeated: !combatant.defeated });
    else if (action === "remove") combatant.delete();
    else if (/^(next|previous|start|end)(Turn|Round|Combat)$/.test(action)) this.viewed[action]();
  }
}
