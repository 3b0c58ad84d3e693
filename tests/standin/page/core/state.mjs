// The globals that every other file fills in (foundry-vtt-types client/client, client/game).
import { stern } from "./stern.mjs";

export const boot = JSON.parse(document.getElementById("boot").textContent);
export const { switches } = boot;
export const v14 = boot.generation >= 14;

export const game = stern("game", { ready: false }, ["dice3d", "dnd5e"]);
export const ui = stern("ui", {});
export const canvas = stern("canvas", {});
export const CONFIG = stern("CONFIG", {}, ["DND5E"]);

/** Document classes by name, looked up late because documents refer to each other. */
export const classes = {};
