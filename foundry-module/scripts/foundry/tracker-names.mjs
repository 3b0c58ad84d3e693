import { setting } from "./settings.mjs";

/** These modules take names out of the players' tracker. */
const NAME_HIDERS = ["anonymous", "hide-npc-names", "combat-utility-belt"];

/** Foundry's tracker shows players the name of every combatant that is not hidden, whatever its token shows. */
export const trackerTellsNames = () =>
  setting("trackerNames") && !NAME_HIDERS.some((id) => game.modules.get(id)?.active);
