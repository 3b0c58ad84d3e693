// Which dnd5e is imitated. 6 follows its unreleased sources and copies of them; the README lists which.
import { game } from "../core/state.mjs";
import { isNewerVersion } from "../core/utils.mjs";

export const since = (version) => !isNewerVersion(version, game.system.version);
