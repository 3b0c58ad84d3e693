// `globalThis.standin`: the handles that tests use. A module must never touch them.
import { dice3d } from "./core/dice-so-nice.mjs";
import { queuedFaces } from "./core/dice.mjs";
import { canvas, game, ui } from "./core/state.mjs";
import { unmodelled } from "./core/stern.mjs";
import { settled } from "./dnd5e/effects.mjs";
import { viewedScenes } from "./documents/scene.mjs";
import { shown } from "./ui/notifications.mjs";
import { moveToken } from "./ui/token-list.mjs";

function named(collection, name) {
  const found = collection.getName(name);
  if (!found) throw new Error(`Nothing on the scene is named ${name}`);
  return found;
}

export const controls = {
  dice3d,
  faces: queuedFaces,
  notifications: shown,
  unmodelled,
  viewedScenes,
  token: (name) => named(canvas.scene.tokens, name),
  move: (token, region) => moveToken(token, region && named(canvas.scene.regions, region)),

  select(names) {
    canvas.tokens.releaseAll();
    for (const name of names) controls.token(name).object.control({ releaseOthers: false });
  },

  target(names) {
    game.user.targets.clear();
    for (const name of names) controls.token(name).object.setTarget(true, { releaseOthers: false });
  },

  /** The socket keeps order, so an answer means that everything sent before it has arrived. */
  async sync() {
    await settled();
    await game.socket.emitWithAck("getJoinData");
    await ui.chat.drawn;
  },
};
