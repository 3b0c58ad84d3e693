// Where this world's Python runs. The GM's setting says where it should, and the history says where it has.
import { registerSetting, setting, settingChanged } from "../foundry/settings.mjs";
import { Signal } from "../foundry/signal.mjs";
import { hasRuntime } from "../foundry/storage.mjs";
import { isSavedHere } from "./built-in/saves.mjs";
import { worldId } from "./identity.mjs";

/** The answer of `runsBuiltIn` or `pendingMove` has changed. */
export const placeChanged = new Signal();

/** A world that has been paired has a history in its service, and never starts a second one unasked. */
const home = () => (isSavedHere() ? "built_in" : worldId() ? "service" : null);

/** @returns {"to_service" | "to_built_in" | null} */
export function pendingMove() {
  const [from, to] = [home(), setting("runs")];
  return from && from !== to ? `to_${to}` : null;
}

/** A move in either direction is made over the service's link. */
export const runsBuiltIn = () => setting("runs") === "built_in" && !pendingMove();

/** After the other settings, since its default is whatever the world already does. */
export function registerPlace() {
  const unused = hasRuntime() && !setting("serviceUser") ? "built_in" : "service";
  registerSetting("runs", { scope: "world", default: home() ?? unused, choices: ["built_in", "service"] });
  const place = () => `${runsBuiltIn()} ${pendingMove()}`;
  let known = place();
  settingChanged.on(() => void (known !== (known = place()) && placeChanged.emit()));
}
