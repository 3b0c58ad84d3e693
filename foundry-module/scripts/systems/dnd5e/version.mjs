// Where a field has moved, we go by dnd5e's version. Testing for the field would mislead, since an effect that
// was written for another version can create it.

export const NEWEST_MAJOR = 6;

export const systemMajor = () => parseInt(game.system.version);

/** Comparisons are cached, since reading one creature makes several. @type {Map<string, boolean>} */
const reached = new Map();

/** @param {string} version */
export function isAtLeast(version) {
  if (!reached.has(version))
    reached.set(version, !foundry.utils.isNewerVersion(version, game.system.version));
  return reached.get(version) === true;
}
