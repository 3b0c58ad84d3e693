// foundry-vtt-types client/helpers/client-settings
import { Hooks } from "./hooks.mjs";
import { classes, game } from "./state.mjs";
import { stern } from "./stern.mjs";
import { deepClone } from "./utils.mjs";

function configOf(namespace, key) {
  const config = settings.settings.get(`${namespace}.${key}`);
  if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
  return config;
}

const userOf = (config) => (config.scope === "user" ? game.userId : null);

function documentOf(config) {
  return settings.storage.get("world").find(({ key, user }) => key === config.id && user === userOf(config));
}

export const settings = stern("game.settings", {
  settings: new Map(),
  menus: new Map(),
  storage: new Map([["client", localStorage]]),

  register(namespace, key, config) {
    const id = `${namespace}.${key}`;
    settings.settings.set(id, { scope: "client", ...config, id, namespace, key });
  },

  registerMenu(namespace, key, menu) {
    if (!menu.type?.prototype?.render)
      throw new Error("A settings menu needs an application class as its type");
    settings.menus.set(`${namespace}.${key}`, { ...menu, namespace, key });
  },

  get(namespace, key) {
    const config = configOf(namespace, key);
    const json =
      config.scope === "client" ? localStorage.getItem(config.id) : documentOf(config)?._source.value;
    if (json == null) return deepClone(config.default);
    const value = JSON.parse(json);
    if (config.type?.fromSource) return value && config.type.fromSource(value); // a DataModel
    return [String, Number, Boolean].includes(config.type) ? config.type(value) : value;
  },

  async set(namespace, key, value) {
    const config = configOf(namespace, key);
    const json = JSON.stringify(value);
    if (config.scope === "client") {
      localStorage.setItem(config.id, json);
      config.onChange?.(settings.get(namespace, key));
      return value;
    }
    if (!game.ready) throw new Error("A world setting may not be set before the game is ready");
    const stored = documentOf(config);
    if (stored) await stored.update({ value: json });
    else await classes.Setting.create({ key: config.id, value: json, user: userOf(config) });
    return value;
  },
});

function onStored(setting) {
  const config = settings.settings.get(setting.key);
  if (config && setting.user === userOf(config))
    config.onChange?.(settings.get(config.namespace, config.key));
}
Hooks.on("createSetting", onStored);
Hooks.on("updateSetting", onStored);
