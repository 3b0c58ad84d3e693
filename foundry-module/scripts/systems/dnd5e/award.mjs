// dnd5e's own dialog for handing out XP.
import { systemSetting } from "./settings.mjs";

export const usesExperience = () => systemSetting("levelingMode") !== "noxp";

/** Opens it as dnd5e's `/award` does. @param {number} xp */
export function openAward(xp) {
  const savedDestinations = foundry.utils.getProperty(game.user.flags, "dnd5e.awardDestinations");
  const award = { currency: {}, xp, each: false, savedDestinations };
  return new dnd5e.applications.Award({ award }).render({ force: true });
}
