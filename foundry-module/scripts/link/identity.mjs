// Which world this is to the service, and this browser's tokens for it.
import { setSetting, setting } from "../foundry/settings.mjs";
import { worldIdentity } from "../foundry/world.mjs";

export const worldId = () => setting("world").id ?? null;

/** Duplicating a Foundry world copies its settings into another folder. */
export const isCopy = () => Boolean(worldId()) && setting("world").folder !== worldIdentity().folder;

/** @param {string} id */
const claim = (id) => setSetting("world", { id, folder: worldIdentity().folder });

export const startNewHistory = () => claim(foundry.utils.randomID(24));

export const keepHistory = () => claim(worldId() ?? foundry.utils.randomID(24));

/** @param {string} service @returns {string | undefined} */
export const tokenFor = (service) => setting("tokens")[`${worldId()} ${service}`];

/** @param {string} service @param {string} token */
export const keepToken = (service, token) =>
  setSetting("tokens", { ...setting("tokens"), [`${worldId()} ${service}`]: token });
