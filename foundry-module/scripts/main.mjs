import { MODULE_ID } from "./foundry/id.mjs";
import { noticeNewerVersions } from "./foundry/newer.mjs";
import { registerOldRuleSettings } from "./foundry/old-rule-settings.mjs";
import { clearLeftovers } from "./foundry/self-test/index.mjs";
import { registerMenu, registerSettings, setSetting, setting, settingChanged } from "./foundry/settings.mjs";
import { exposeApi, onChatCommand } from "./foundry/ways-in.mjs";
import { isDnd5e, me } from "./foundry/world.mjs";
import { say } from "./language/words.mjs";
import { hostChanged, startBuiltIn } from "./link/built-in/transport.mjs";
import { serviceArrived, startHosted } from "./link/hosted.mjs";
import { link } from "./link/link.mjs";
import { startMoving } from "./link/move.mjs";
import { placeChanged, registerPlace, runsBuiltIn } from "./link/place.mjs";
import { startStream } from "./link/stream.mjs";
import { startWriter } from "./link/writer.mjs";
import { registerSystem } from "./systems/dnd5e/index.mjs";
import { startGmTable } from "./table/gm.mjs";
import { watchStoredRules } from "./table/house-rules.mjs";
import { startPlayerTable } from "./table/player.mjs";
import { startRelay } from "./table/relay.mjs";
import { keepNotice } from "./ui/dialogs.mjs";
import { startFleesWhen } from "./ui/flees-window.mjs";
import { LogWindow } from "./ui/log-window.mjs";
import { startLooseEnds } from "./ui/loose-ends-bar.mjs";
import { LookWindow } from "./ui/look-window.mjs";
import { startPanels, watchCards } from "./ui/panels.mjs";
import { startPromptWindow } from "./ui/prompt-window.mjs";
import { watchHistory } from "./ui/recovery-code.mjs";
import { openLook, retreat } from "./ui/retreat-command.mjs";
import { RetreatWindow } from "./ui/retreat-window.mjs";
import { RulesWindow } from "./ui/rules-window.mjs";
import { SelfTestWindow } from "./ui/self-test-window.mjs";
import { SetupWindow } from "./ui/setup-window.mjs";
import { registerTemplates } from "./ui/templates.mjs";
import { offerLookInTracker, startTrackerBar } from "./ui/tracker-bar.mjs";

Hooks.once("init", () => {
  registerSettings();
  registerOldRuleSettings();
  registerPlace();
  registerTemplates();
  registerMenu("setup", "fa-solid fa-link", SetupWindow);
  registerMenu("rules", "fa-solid fa-scale-balanced", RulesWindow);
  registerMenu("look", "fa-solid fa-binoculars", LookWindow);
  registerMenu("log", "fa-solid fa-book", LogWindow);
  registerMenu("selfTest", "fa-solid fa-stethoscope", SelfTestWindow);
  game.keybindings.register(MODULE_ID, "retreat", {
    name: "FOF.macro.name",
    editable: [{ key: "KeyR", modifiers: [/** @type {any} */ ("Alt")] }],
    onDown: () => {
      retreat();
      return true;
    },
  });
  onChatCommand(() => retreat());
  // The module's whole public surface. Once released, each member is kept.
  exposeApi(
    Object.freeze({
      retreat: () => retreat(),
      openLook,
      openLog: async () => {
        if (me().isGM) await LogWindow.show();
      },
      isLinked: () => link.linked,
    }),
  );
  if (!isDnd5e()) return;
  registerSystem();
  watchCards();
});

Hooks.once("ready", () => {
  if (!isDnd5e()) return;
  startTrackerBar(retreat);
  startPromptWindow();
  noticeNewerVersions();
  clearLeftovers();
  if (me().isGM) startGM();
  else startPlayerTable();
});

function startGM() {
  startStream(); // It starts first, so that the world is the first message after each welcome.
  startHosted();
  startBuiltIn();
  startMoving();
  watchHistory();
  startWriter();
  startGmTable();
  startFleesWhen();
  startRelay();
  startPanels();
  offerLookInTracker(openLook);
  startLooseEnds();
  watchStoredRules();
  RetreatWindow.follow();
  LookWindow.follow();
  settingChanged.on((key) => {
    if (!runsBuiltIn() && ["address", "serviceUser", "world"].includes(key)) link.start();
    if (key === "runs" && setting("runs") === "service" && !link.paired) SetupWindow.show();
  });
  placeChanged.on(() => link.start());
  hostChanged.on(() => {
    if (runsBuiltIn()) link.retry();
  });
  const retry = () => {
    if (link.paired) link.retry();
  };
  document.addEventListener("visibilitychange", retry);
  serviceArrived.on(retry);
  link.start();
  if (runsBuiltIn() && !setting("welcomed")) {
    setSetting("welcomed", true);
    keepNotice(say("built_in.welcome"));
  } else if (link.state === "copy" || (link.state === "unpaired" && !setting("welcomed"))) {
    setSetting("welcomed", true);
    SetupWindow.show();
  }
}
