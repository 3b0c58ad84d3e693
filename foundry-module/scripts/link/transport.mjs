import { setting } from "../settings.mjs";
import { direct } from "./direct.mjs";
import { hosted } from "./hosted.mjs";

/** @import { Phrase } from "../../../schemas/outgoing" */

/**
 * A way to reach the service. A handler is never called before `open` has returned.
 * @typedef {object} Transport
 * @property {string} key Names the service. A token is stored under it, and is sent nowhere else.
 * @property {() => Phrase} whyDown The likely cause of a failure, and its cure.
 * @property {(handlers: Handlers) => Wire} open
 */

/** @typedef {{opened: () => void, received: (text: string) => void, closed: () => void}} Handlers */
/** @typedef {{send: (text: string) => void, close: () => void}} Wire */

/** @returns {Transport} */
export const chosenTransport = () => (setting("serviceUser") ? hosted(setting("serviceUser")) : direct());
