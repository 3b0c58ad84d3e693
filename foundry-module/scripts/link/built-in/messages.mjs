// What GM tabs say to each other about hosting, on the module socket (docs/reference/built-in.md).
import { onSocket, sendTo, socketIsUp } from "../../foundry/socket.mjs";
import { isGM } from "../../foundry/world.mjs";

/** @import { Frame } from "../framed-wire.mjs" */

/**
 * @typedef {{kind: "ask_host" | "hosting" | "host_left", claim: string}
 *   | {kind: "to_host" | "from_host", claim: string, frame: Frame}} Message
 */

/** socket.io would keep it for the next connection, when it is no longer true. @param {string[]} users @param {Message} message */
export const tell = (users, message) => void (socketIsUp() && sendTo(users, message));

/** A player's browser is never heard. @param {(message: Message, sender: string) => void} callback */
export function onMessage(callback) {
  onSocket(
    (data, sender) => void (isGM(sender) && typeof data?.claim === "string" && callback(data, sender)),
  );
}
