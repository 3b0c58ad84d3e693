// Our entry in the menu at the top of an actor's sheet.
import { asActor } from "./actors.mjs";
import { MODULE_ID } from "./id.mjs";

/**
 * It is for the world's NPCs. An actor in a compendium may go to a world that has another key.
 * @param {{label: string, icon: string}} look
 * @param {(actor: Dnd5e.Actor) => unknown} callback
 */
export function addToNpcSheets(look, callback) {
  /** @param {{document: unknown}} sheet @param {object[]} controls */
  const add = (sheet, controls) => {
    const actor = asActor(sheet.document);
    if (actor?.type !== "npc" || actor.uuid.startsWith("Compendium.")) return;
    controls.push({ ...look, action: MODULE_ID, onClick: () => callback(actor) });
  };
  Hooks.on(/** @type {any} */ ("getHeaderControlsActorSheetV2"), add);
}
