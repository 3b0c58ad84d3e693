// What the GM has said of a battlefield, remembered in its scene's flags.
import { MODULE_ID } from "./id.mjs";
import { sceneOf } from "./nearby.mjs";
import { GONE, writeOnce } from "./write/outcomes.mjs";

/** @import { Ground } from "../../../schemas/incoming" */
/** @import { TagScene } from "../../../schemas/outgoing" */

const PLACES = /** @type {const} */ (["enclosed", "underwater"]);

/** @param {Scene.Implementation | null} scene @returns {Required<Ground>} */
export function groundOf(scene) {
  const flags = /** @type {Dnd5e.Source | undefined} */ (scene?.flags)?.[MODULE_ID];
  return {
    place: PLACES.find((each) => each === flags?.place) ?? "open",
    difficult: flags?.difficult === true,
  };
}

/** @param {Combat.Implementation} combat @returns {Ground | undefined} Nothing if it is ordinary. */
export function readGround(combat) {
  const ground = groundOf(sceneOf(combat));
  return ground.place === "open" && !ground.difficult ? undefined : ground;
}

/** @param {TagScene} command */
export function tagScene({ combat: id, tag, value }) {
  const combat = game.combats.get(id);
  const scene = combat && sceneOf(combat);
  if (!scene) return GONE;
  const isDone = () => groundOf(scene)[tag] === value;
  return writeOnce(isDone, () =>
    scene.update(/** @type {object} */ ({ [`flags.${MODULE_ID}.${tag}`]: value })),
  );
}
