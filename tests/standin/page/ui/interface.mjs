// Puts the page together (foundry-vtt-types client/client).
import { game, switches, ui } from "../core/state.mjs";
import { ActorDirectory } from "./actor-directory.mjs";
import { ChatLog } from "./chat-log.mjs";
import { CombatTracker } from "./combat-tracker.mjs";
import { Hotbar } from "./hotbar.mjs";
import { SettingsConfig } from "./settings-config.mjs";
import { sidebar, startSidebar } from "./sidebar.mjs";
import { TokenList } from "./token-list.mjs";

function setTheme(dark) {
  document.body.classList.toggle("theme-dark", dark);
  document.body.classList.toggle("theme-light", !dark);
}

export async function drawInterface() {
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  scheme.addEventListener("change", () => setTheme(scheme.matches));
  setTheme(scheme.matches);
  document.body.classList.toggle("form-colours", switches.form_colours_defined);

  game.settings.sheet = new SettingsConfig();
  const byId = (id) => document.getElementById(id);
  byId("who").textContent = `${game.user.name} · stand-in for Foundry ${game.version}`;
  byId("open-settings").addEventListener("click", () => game.settings.sheet.render({ force: true }));
  byId("switch-theme").addEventListener("click", () =>
    setTheme(!document.body.classList.contains("theme-dark")),
  );

  ui.sidebar = sidebar;
  startSidebar({ spread: new URLSearchParams(location.search).has("spread") });
  ui.chat = new ChatLog();
  ui.combat = new CombatTracker().redrawOn("Combat", "Combatant", "Token", "ActiveEffect");
  ui.hotbar = new Hotbar().redrawOn("User", "Macro");
  ui.actors = new ActorDirectory().redrawOn("Actor");
  const board = new TokenList().redrawOn("Scene", "Token", "Actor", "ActiveEffect", "Region");
  await Promise.all(
    [ui.chat, ui.combat, ui.hotbar, ui.actors, board].map((panel) => panel.render({ force: true })),
  );
}
