// Where a field has moved, the version decides: an effect written for another version can create the field.

export const NEWEST_MAJOR = 6;

export const systemMajor = () => parseInt(game.system.version);

/** @param {string} version */
export const isAtLeast = (version) => !foundry.utils.isNewerVersion(version, game.system.version);
