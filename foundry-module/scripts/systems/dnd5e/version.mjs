// The adapter goes by the shape of the data where it can, and by the version only where the shape is silent.

export const NEWEST_MAJOR = 6;

export const systemMajor = () => parseInt(game.system.version);

/** @param {string} version */
export const isAtLeast = (version) => !foundry.utils.isNewerVersion(version, game.system.version);
