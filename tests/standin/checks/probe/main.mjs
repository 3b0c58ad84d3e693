// A module that only records what happens to it.
const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;
const heard = [];

class ProbeWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = {
    classes: ["probe"],
    window: { title: "Probe" },
    actions: { count: () => heard.push("click") },
  };
  static PARTS = { body: { template: "modules/probe/window.hbs" } };

  async _prepareContext({ twoRoots }) {
    return { name: game.user.name, twoRoots };
  }
}

for (const name of ["init", "ready", "combatTurn", "combatTurnChange", "preUpdateActor", "updateActor"]) {
  Hooks.on(name, () => heard.push(name));
}
Hooks.on("chatMessage", (_log, text) => void heard.push(text));
Hooks.once("init", () => {
  game.modules.get("probe").api = { ProbeWindow };
  game.settings.register("probe", "shared", {
    name: "Shared",
    scope: "world",
    config: true,
    type: Number,
    default: 1,
    onChange: (value) => heard.push(value),
  });
  game.settings.register("probe", "private", { name: "Private", config: true, type: String, default: "" });
  game.settings.registerMenu("probe", "menu", { name: "Window", label: "Open Probe", type: ProbeWindow });
  game.keybindings.register("probe", "key", {
    editable: [{ key: "KeyF", modifiers: ["Shift"] }],
    onDown: () => heard.push("key"),
  });
  game.socket.on("module.probe", (data, sender) => heard.push([data, game.users.get(sender).name]));
});
globalThis.heard = heard;
