// Where this world's Python runs. The GM's setting says where it should, and the history says where it has.
import { registerSetting, setting, settingChanged } from "../foundry/settings.mjs";
import { Signal } from "../foundry/signal.mjs";
import { hasRuntime } from "../foundry/storage.mjs";
import { hasVersion1 } from "../history/version-1.mjs";
import { worldId } from "./identity.mjs";

/** The answer of `runsBuiltIn` or `pendingMove` has changed. */
export const placeChanged = new Signal();

export const isSavedHere = () => setting("savedHere") || hasVersion1();

/** A world that has been paired has a history in its service, and never starts a second one unasked. */
const home = () => (isSavedHere() ? "built_in" : worldId() ? "service" : null);

/** @returns {"to_service" | "to_built_in" | null} */
export function pendingMove() {
  const [from, to] = [home(), setting("runs")];
  return from && from !== to ? `to_${to}` : null;
}

/** A move in either direction is made over the service's link. */
export const runsBuiltIn = () => setting("runs") === "built_in" && !pendingMove();

/** Call it after the other settings are registered. They say where this world runs so far, which is the default. */
export function registerPlace() {
  const unused = hasRuntime() && !setting("serviceUser") ? "built_in" : "service";
  registerSetting("runs", { scope: "world", default: home() ?? unused, choices: ["built_in", "service"] });
  const place = () => `${runsBuiltIn()} ${pendingMove()}`;
  let known = place();
  settingChanged.on(() => {
    if (known === place()) return;
    known = place();
    placeChanged.emit();
  });
}
