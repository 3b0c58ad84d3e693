// Starts the game: connect, load the module, then init, i18nInit, setup and ready
// (foundry-vtt-types client/game and client/hooks).
import { controls } from "./controls.mjs";
import { Collection } from "./core/collection.mjs";
import { installDiceSoNice } from "./core/dice-so-nice.mjs";
import { Hooks } from "./core/hooks.mjs";
import { i18n } from "./core/i18n.mjs";
import { keybindings, listenForKeys } from "./core/keybindings.mjs";
import { settings } from "./core/settings.mjs";
import { boot, canvas, game, ui, v14 } from "./core/state.mjs";
import { stern } from "./core/stern.mjs";
import { getRoute, mergeObject } from "./core/utils.mjs";
import { installDnd5e } from "./dnd5e/system.mjs";
import { loadCollections } from "./documents/collections.mjs";
import { addPack, onManageCompendium } from "./documents/compendium.mjs";
import { receive } from "./documents/receive.mjs";
import { exposeGlobals } from "./globals.mjs";
import { drawInterface } from "./ui/interface.mjs";
import { notifications } from "./ui/notifications.mjs";

const COLLECTIONS = [
  "users",
  "actors",
  "scenes",
  "combats",
  "messages",
  "macros",
  "journal",
  "tables",
  "packs",
  "user",
];

/** Presets are written once, so that what the page stores later survives a reload. */
function presetStorage() {
  const marker = `standin.preset.${game.userId}`;
  if (localStorage.getItem(marker) === boot.runId) return;
  localStorage.setItem(marker, boot.runId);
  for (const [key, value] of Object.entries(boot.clientSettings))
    localStorage.setItem(key, JSON.stringify(value));
  for (const [key, value] of Object.entries(globalThis.standinStorage ?? {}))
    localStorage.setItem(key, value);
}

function onUserActivity(userId, { active }) {
  const user = game.users.get(userId);
  if (!user || user.active === active) return;
  user.active = active;
  Hooks.callAll("userConnected", user, active);
}

/** Events that arrive between the `world` answer and `setup` wait in the backlog. */
async function connect() {
  const options = { path: getRoute("socket.io"), transports: ["websocket"], reconnection: false };
  const socket = globalThis.io({ ...options, auth: { standinSession: boot.session } });
  let backlog = [];
  const handlers = {
    manageCompendium: onManageCompendium,
    modifyDocument: receive,
    userActivity: onUserActivity,
  };
  for (const [event, handle] of Object.entries(handlers)) {
    socket.on(event, (...args) => (backlog ? backlog.push(() => handle(...args)) : handle(...args)));
  }
  socket.on("disconnect", () => notifications.warn("The connection to the server is lost. Reload the page."));
  const world = await new Promise((resolve) => {
    socket.emit("world", (answer) => {
      backlog = [];
      resolve(answer);
    });
  });
  function catchUp() {
    for (const handle of backlog) handle();
    backlog = null;
  }
  return { socket, world, catchUp };
}

async function copyPlainText(text) {
  controls.clipboard = text;
  await navigator.clipboard?.writeText(text).catch(() => {});
}

function createGame(socket, world) {
  const version = `${world.release.generation}.${world.release.build}`;
  // common/packages/base-package: `flags` is an ObjectField, so a manifest without it has an empty one.
  const modules = world.modules.map((each) => [each.id, stern("Module", { flags: {}, ...each }, ["api"])]);
  Object.assign(game, Object.fromEntries(COLLECTIONS.map((name) => [name, undefined])), {
    canvas,
    i18n,
    keybindings,
    settings,
    socket,
    version,
    userId: world.userId,
    release: stern("game.release", { ...world.release, version }),
    world: stern("game.world", world.world),
    system: stern("game.system", world.system),
    modules: new Collection(modules),
    // client/helpers/interaction/clipboard-helper
    clipboard: stern("game.clipboard", { copyPlainText }),
  });
  Object.defineProperty(game, "combat", { get: () => game.combats.viewed, configurable: true });
  ui.notifications = notifications;
  settings.register("core", v14 ? "messageMode" : "rollMode", { default: v14 ? "public" : "publicroll" });
  settings.register("core", "language", { default: "en" }); // foundry-vtt-types configuration/configuration
  settings.register("core", "diceConfiguration", { default: {} });
  settings.register("core", "compendiumConfiguration", { scope: "world", default: {} });
}

/** Returns the module's translations, which are not available until `i18nInit`. */
async function loadModule({ id, esmodules = [], styles = [], languages = [] }) {
  const url = (path) => getRoute(`modules/${id}/${path}`);
  const sheet = document.createElement("style");
  sheet.textContent = styles
    .map((style) => `@import "${url(style.src ?? style)}" layer(modules);`)
    .join("\n");
  const styled = styles.length && new Promise((resolve) => (sheet.onload = sheet.onerror = resolve));
  document.head.append(sheet);
  const words = languages
    .filter(({ lang }) => [i18n.lang, "en"].includes(lang))
    .map(async ({ lang, path }) => [lang, await (await fetch(url(path))).json()]);
  for (const path of esmodules) await import(url(path)).catch(reportError);
  await styled;
  return Promise.all(words);
}

async function start() {
  exposeGlobals();
  const { socket, world, catchUp } = await connect();
  createGame(socket, world);
  presetStorage();
  i18n.lang = settings.get("core", "language");
  loadCollections(world, ["Setting"]);
  if (game.system.id === "dnd5e") installDnd5e();
  const words = await Promise.all(world.modules.filter(({ active }) => active).map(loadModule));

  Hooks.callAll("init");
  for (const [lang, texts] of words.flat())
    mergeObject(lang === i18n.lang ? i18n.translations : i18n._fallback, texts);
  Hooks.callAll("i18nInit");
  listenForKeys();
  loadCollections(world, [
    "User",
    "Actor",
    "Scene",
    "Combat",
    "ChatMessage",
    "Macro",
    "JournalEntry",
    "RollTable",
  ]);
  game.packs = new Collection();
  world.packs.forEach(addPack);
  game.user = game.users.get(game.userId);
  for (const id of world.activeUsers) game.users.get(id).active = true;
  catchUp();
  Hooks.callAll("setup");
  if (boot.diceSoNice) installDiceSoNice();
  await drawInterface();
  Hooks.callAll("canvasReady", canvas);
  globalThis.standinSabotage?.();
  game.ready = true;
  Hooks.callAll("ready");
}

globalThis.standin = controls;
controls.started = start();
