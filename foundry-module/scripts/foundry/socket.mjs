// The module socket. A message travels as `{to, data}`, so that a server that ignores `recipients`
// does not make one user act on what was meant for another.
import { MODULE_ID } from "./id.mjs";
import { players } from "./table.mjs";

const CHANNEL = `module.${MODULE_ID}`;

/**
 * A message never reaches the tab that sends it.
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

/** Resolves to true at the first message that passes. @param {(data: any, senderId: string) => boolean} test */
export const heard = (test) =>
  new Promise((resolve) => {
    onSocket((data, senderId) => {
      if (test(data, senderId)) resolve(true);
    });
  });

export const socketIsUp = () => game.socket.connected;

/** Those who are not GMs. @returns {{id: string, name: string, online: boolean}[]} */
export const otherUsers = () =>
  players().map((user) => ({ id: user.id, name: String(user.name), online: user.active }));

/** @param {(userId: string | null) => void} callback Gets the user who has left, or null if this page is cut off. */
export function onDeparture(callback) {
  Hooks.on("userConnected", (user, connected) => {
    if (!connected) callback(user.id);
  });
  game.socket.on("disconnect", () => callback(null));
}

/** @param {() => void} callback Called when this page is connected again, without a reload. */
export const onReturn = (callback) => void game.socket.on("connect", callback);

/** @param {() => void} callback Called when a user is made, changed or deleted. */
export function onUsersChanged(callback) {
  for (const hook of ["createUser", "updateUser", "deleteUser"])
    Hooks.on(/** @type {any} */ (hook), () => void callback());
}
