// Selecting and targeting, with nothing drawn (foundry-vtt-types client/canvas/placeables/token).
import { Hooks } from "../core/hooks.mjs";
import { canvas, game } from "../core/state.mjs";
import { stern, sternClass } from "../core/stern.mjs";

const placeables = new WeakMap();

class Token {
  controlled = false;
  hover = false;

  constructor(document) {
    this.document = document;
  }
  get id() {
    return this.document.id;
  }
  get name() {
    return this.document.name;
  }
  get actor() {
    return this.document.actor;
  }
  get isOwner() {
    return this.document.isOwner;
  }

  get isVisible() {
    return game.user.isGM || !this.document.hidden;
  }

  // As dnd5e calls them, in module/documents/chat-message.mjs.
  _onHoverIn(_event, { hoverOutOthers = false } = {}) {
    if (hoverOutOthers) for (const token of canvas.tokens.placeables) token.hover = false;
    this.hover = true;
  }
  _onHoverOut() {
    this.hover = false;
  }

  control({ releaseOthers = true } = {}) {
    if (releaseOthers) canvas.tokens.releaseAll();
    if (!this.isOwner) return false;
    Hooks.callAll("controlToken", this, (this.controlled = true));
    return true;
  }

  release() {
    Hooks.callAll("controlToken", this, (this.controlled = false));
    return true;
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    if (releaseOthers) game.user.targets.clear();
    game.user.targets[targeted ? "add" : "delete"](this);
    Hooks.callAll("targetToken", game.user, this, targeted);
  }
}
sternClass(Token);

export function placeableOf(document) {
  if (!placeables.has(document)) placeables.set(document, new Token(document));
  return placeables.get(document);
}

Object.defineProperty(canvas, "scene", { get: () => game.scenes.viewed ?? null, configurable: true });
canvas.ready = true;
canvas.tokens = stern("canvas.tokens", {
  get placeables() {
    return canvas.scene?.tokens.map(placeableOf) ?? [];
  },
  get controlled() {
    return this.placeables.filter((token) => token.controlled);
  },
  get(id) {
    return this.placeables.find((token) => token.id === id);
  },
  releaseAll() {
    this.controlled.forEach((token) => token.release());
  },
});
