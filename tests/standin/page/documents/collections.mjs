// foundry-vtt-types client/documents/collections
import { Collection } from "../core/collection.mjs";
import { boot, classes, game } from "../core/state.mjs";

class Users extends Collection {
  get players() {
    return this.filter((user) => !user.isGM);
  }

  /** One user, so every tab of that user passes. Full GMs come before assistants. */
  get activeGM() {
    const gms = this.filter((user) => user.active && user.isGM);
    return gms.sort((a, b) => b.role - a.role || a.id.localeCompare(b.id))[0] ?? null;
  }
}

class Scenes extends Collection {
  get active() {
    return this.find((scene) => scene.active);
  }
  get viewed() {
    return this.active;
  }
  get current() {
    return this.active;
  }
}

class CombatEncounters extends Collection {
  get combats() {
    return this.filter((combat) => !combat.scene || combat.scene.isView);
  }
  get active() {
    return this.combats.find((combat) => combat.active);
  }
  get viewed() {
    return this.active ?? this.combats[0] ?? null;
  }
}

/** Settings load before `init`; the other collections do not exist until `setup`. */
export function loadCollections(world, kinds) {
  const loaded = [];
  for (const kind of kinds) {
    const name = boot.collections[kind];
    const documents = world[name].map((source) => new classes[kind](source, { stored: true }));
    const cls = { User: Users, Scene: Scenes, Combat: CombatEncounters }[kind] ?? Collection;
    const collection = new cls(documents.map((document) => [document.id, document]));
    if (kind === "Setting") game.settings.storage.set("world", collection);
    else game[name] = collection;
    loaded.push(...documents);
  }
  for (const document of loaded) document.reset();
}
