// Who is at the table, and what they have selected.

/** Everyone who is not a GM. Assistants count as GMs. */
export const players = () => game.users.filter((user) => !user.isGM);

/** @returns {string[]} */
export const onlineGMs = () => game.users.filter((user) => user.isGM && user.active).map((user) => user.id);

/** @returns {string[]} */
export const allGMs = () => game.users.filter((user) => user.isGM).map((user) => user.id);

export const myName = () => String(game.user.name);

/** @param {() => void} callback Called when this user selects or releases a token. */
export function onSelection(callback) {
  Hooks.on("controlToken", () => void callback());
}
