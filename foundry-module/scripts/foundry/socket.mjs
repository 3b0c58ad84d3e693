// The module socket. A message travels as `{to, data}`, so that a server that ignores `recipients`
// does not make one user act on what was meant for another.
import { MODULE_ID } from "./id.mjs";

const CHANNEL = `module.${MODULE_ID}`;

/**
 * Never reaches the tab that sends it.
 * @param {string[]} userIds
 * @param {unknown} data
 */
export function sendTo(userIds, data) {
  // An empty list of recipients could be read as everyone.
  if (userIds.length) game.socket.emit(CHANNEL, { to: userIds, data }, { recipients: userIds });
}

/** @param {(data: any, senderId: string) => void} callback `senderId` is the server's word; `data` is anyone's. */
export function onSocket(callback) {
  game.socket.on(CHANNEL, (/** @type {any} */ message, /** @type {unknown} */ senderId) => {
    const forMe = Array.isArray(message?.to) && message.to.includes(game.user.id);
    if (forMe && typeof senderId === "string") callback(message.data, senderId);
  });
}
