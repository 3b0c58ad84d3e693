// Where a field has moved, the version decides: an effect written for another version can create the field.

export const NEWEST_MAJOR = 6;

export const systemMajor = () => parseInt(game.system.version);

/** Each creature that is read asks several times. @type {Map<string, boolean>} */
const reached = new Map();

/** @param {string} version */
export function isAtLeast(version) {
  if (!reached.has(version))
    reached.set(version, !foundry.utils.isNewerVersion(version, game.system.version));
  return reached.get(version) === true;
}
