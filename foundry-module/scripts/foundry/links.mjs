// Opening the actor or the scene that a loose end names. Either may have been deleted since.
import { findActor } from "./actors.mjs";

/** @param {string[]} uuids @returns {string | undefined} The first whose actor still exists. */
export const firstActor = (uuids) => uuids.find(findActor);

/** @param {string | null} id */
export const sceneExists = (id) => Boolean(id && game.scenes.has(id));

/** @param {string} uuid */
export const openSheet = (uuid) => findActor(uuid)?.sheet?.render(true);

/** For this GM alone: the players stay where they are. @param {string} id */
export const viewScene = (id) => game.scenes.get(id)?.view();
