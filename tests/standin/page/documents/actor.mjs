// foundry-vtt-types client/documents/{actor,item}. The dnd5e folder subclasses both.
import { sheetOf } from "../apps/sheet.mjs";
import { classes, CONFIG, game } from "../core/state.mjs";
import { Document } from "./document.mjs";

export class Actor extends Document {
  static documentName = "Actor";

  get sheet() {
    return sheetOf(this);
  }
  get isToken() {
    return Boolean(this.parent);
  }
  get token() {
    return this.parent;
  }
  get appliedEffects() {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }
  get temporaryEffects() {
    return this.appliedEffects.filter((effect) => effect.isTemporary);
  }
  get inCombat() {
    return Boolean(game.combat?.getCombatantsByActor(this).length);
  }

  get itemTypes() {
    const types =
      "background class consumable container equipment facility feat loot race spell subclass tool weapon";
    return Object.fromEntries(
      types.split(" ").map((type) => [type, this.items.filter((item) => item.type === type)]),
    );
  }

  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items) yield* item.effects.filter((effect) => effect.transfer);
  }

  prepareData() {
    this.statuses = new Set(this.appliedEffects.flatMap((effect) => [...effect.statuses]));
  }

  getRollData() {
    return this.system;
  }

  getActiveTokens(linked = false, asDocuments = false) {
    const tokens = game.scenes.viewed?.tokens.filter((token) =>
      this.isToken ? token === this.token : token.actorId === this.id && (token.actorLink || !linked),
    );
    return (tokens ?? []).map((token) => (asDocuments ? token : token.object));
  }

  async toggleStatusEffect(statusId, { active, overlay = false } = {}) {
    const status = Object.values(CONFIG.statusEffects).find(({ id }) => id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}" provided to Actor#toggleStatusEffect`);
    const present = this.effects.filter((effect) =>
      status._id ? effect.id === status._id : effect.statuses.size === 1 && effect.statuses.has(statusId),
    );
    if (present.length) {
      if (active) return true;
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        present.map(({ id }) => id),
      );
      return false;
    }
    if (active === false) return undefined;
    const effect = await classes.ActiveEffect.fromStatusEffect(statusId);
    if (overlay) effect.updateSource({ "flags.core.overlay": true });
    return classes.ActiveEffect.create(effect, { parent: this, keepId: true });
  }
}

export class Item extends Document {
  static documentName = "Item";

  get actor() {
    return this.parent;
  }
}
