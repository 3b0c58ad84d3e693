// foundry-vtt-types client/documents/{token,actor-delta}
import { classes, game, switches } from "../core/state.mjs";
import { stern } from "../core/stern.mjs";
import { deepClone, mergeObject } from "../core/utils.mjs";
import { placeableOf } from "./canvas.mjs";
import { Document } from "./document.mjs";

function applyDelta(base, { items, effects, ...fields }) {
  const set = Object.entries(fields).filter(([key, value]) => key !== "_id" && value !== null);
  const source = mergeObject(base.toObject(), deepClone(Object.fromEntries(set)));
  for (const [field, overlay] of Object.entries({ items, effects })) {
    const byId = new Map([...source[field], ...deepClone(overlay)].map((entry) => [entry._id, entry]));
    source[field] = [...byId.values()].filter((entry) => !entry._tombstone);
  }
  return source;
}

function centreOf({ x, y, width, height, elevation }, { grid }) {
  return { x: x + (width * grid.size) / 2, y: y + (height * grid.size) / 2, elevation };
}

// Not private fields, which do not exist yet while the base constructor prepares the document.
const synthetics = new WeakMap();
const current = new WeakSet();

export class TokenDocument extends Document {
  static documentName = "Token";
  static _computed = ["delta"];

  static _consequences(token, changes) {
    if (!["x", "y", "elevation", "width", "height"].some((key) => key in changes)) return {};
    const centre = centreOf({ ...token._source, ...changes }, token.parent);
    return {
      _regions: token.parent.regions.filter((region) => region.testPoint(centre)).map(({ id }) => id),
    };
  }

  /**
   * Combatants go with their token (`Combat._onDeleteTokens` in client/documents/combat; foundryvtt issues 11295
   * and 11630). A player's deletion is reported to leave them behind (pokemon-tabletop-reunited/ptr1e issue 576).
   */
  static async _afterOwnWrite(action, tokens) {
    if (action !== "delete" || !game.user.isGM) return;
    const theirs = ({ tokenId, sceneId }) =>
      tokens.some(({ id, parent }) => id === tokenId && parent.id === sceneId);
    for (const combat of game.combats) {
      const ids = combat.combatants.filter(theirs).map(({ id }) => id);
      await combat.deleteEmbeddedDocuments("Combatant", ids);
    }
  }

  static async createCombatants(tokens, { combat = game.combat } = {}) {
    combat ??= await classes.Combat.create({ scene: game.scenes.viewed.id, active: true });
    const data = tokens
      .filter((token) => !combat.getCombatantsByToken(token).length)
      .map(({ id, parent, actorId, hidden }) => ({ tokenId: id, sceneId: parent.id, actorId, hidden }));
    return combat.createEmbeddedDocuments("Combatant", data);
  }

  _initialize() {
    super._initialize();
    if (switches.default_movement_action) this.movementAction ??= "walk";
    current.delete(this);
  }

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }
  get isLinked() {
    return this.actorLink;
  }
  get isSecret() {
    return this.disposition === -2 && !this.testUserPermission(game.user, "OBSERVER");
  }
  get object() {
    return this.parent.isView ? placeableOf(this) : null;
  }
  get combatant() {
    return game.combat?.getCombatantsByToken(this)[0] ?? null;
  }
  get inCombat() {
    return Boolean(this.combatant);
  }
  get regions() {
    return new Set(this.parent.regions.filter(({ id }) => this._regions.includes(id)));
  }

  get delta() {
    const toObject = () => deepClone(this._source.delta);
    return stern("ActorDelta", {
      documentName: "ActorDelta",
      parent: this,
      syntheticActor: this.actor,
      toObject,
    });
  }

  get actor() {
    const base = this.baseActor;
    if (this.actorLink || !base) return base;
    if (!current.has(this)) {
      current.add(this);
      const source = applyDelta(base, this._source.delta);
      const actor = synthetics.get(this) ?? new classes.Actor(source, { token: this, stored: true });
      synthetics.set(this, actor);
      actor._source = source;
      actor.reset();
    }
    return synthetics.get(this);
  }

  /** Whoever holds the synthetic actor must see the change without asking the token again. */
  prepareData() {
    void this.actor;
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }
  hasStatusEffect(id) {
    return this.actor?.statuses.has(id) ?? false;
  }
  testInsideRegion(region) {
    return region.testPoint(centreOf(this, this.parent));
  }
}
