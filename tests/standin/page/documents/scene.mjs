// foundry-vtt-types client/documents/{scene,region,region-behavior}
import { game } from "../core/state.mjs";
import { notModelled } from "../core/stern.mjs";
import { Document } from "./document.mjs";

export const viewedScenes = [];

export class Scene extends Document {
  static documentName = "Scene";

  get isView() {
    return this === game.scenes.viewed;
  }

  /** No canvas is drawn, so it is only noted. */
  async view() {
    viewedScenes.push(this.name);
    return this;
  }
}

export class RegionDocument extends Document {
  static documentName = "Region";

  get tokens() {
    return new Set(this.parent.tokens.filter((token) => token.regions.has(this)));
  }

  testPoint({ x, y, elevation }) {
    const { bottom, top } = this.elevation;
    if (elevation < (bottom ?? -Infinity) || elevation > (top ?? Infinity)) return false;
    return this.shapes.some((shape) => {
      if (shape.type !== "rectangle") notModelled(`the Region shape "${shape.type}"`);
      return x >= shape.x && x < shape.x + shape.width && y >= shape.y && y < shape.y + shape.height;
    });
  }
}

export class RegionBehavior extends Document {
  static documentName = "RegionBehavior";

  get region() {
    return this.parent;
  }
  get scene() {
    return this.parent.parent;
  }
  get active() {
    return !this.disabled;
  }
}
