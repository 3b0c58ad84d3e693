import { setting } from "../foundry/settings.mjs";
import { builtIn } from "./built-in/transport.mjs";
import { direct } from "./direct.mjs";
import { hosted } from "./hosted.mjs";
import { runsBuiltIn } from "./place.mjs";

/** @import { Phrase } from "../../../schemas/outgoing" */
/** @import { Refusal } from "../language/refusal.mjs" */

/**
 * A way to reach Python. A handler is never called before `open` has returned.
 * @typedef {object} Transport
 * @property {string} key Names the service. A token is stored under it, and is sent nowhere else.
 * @property {() => Phrase} whyDown The likely cause of a failure, and its cure.
 * @property {(handlers: Handlers) => Wire} open
 * @property {string} [world] The world's id, if Python is built in and so needs no pairing.
 * @property {() => {state: "starting" | "down", problem: Refusal | null} | null} [obstacle] Why not to open now.
 */

/** @typedef {{opened: () => void, received: (text: string) => void, closed: () => void}} Handlers */
/** @typedef {{send: (text: string) => void, close: () => void}} Wire */

/** @returns {Transport} */
export function chosenTransport() {
  if (runsBuiltIn()) return builtIn();
  return setting("serviceUser") ? hosted(setting("serviceUser")) : direct();
}
