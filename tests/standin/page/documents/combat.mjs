// foundry-vtt-types client/documents/{combat,combatant,combatant-group} and client/hooks
import { DialogV2 } from "../apps/dialog.mjs";
import { Hooks } from "../core/hooks.mjs";
import { game, switches } from "../core/state.mjs";
import { Document } from "./document.mjs";

const initiativeOf = (combatant) => combatant.initiative ?? -Number.MAX_VALUE;

export class Combat extends Document {
  static documentName = "Combat";
  static _computed = ["scene"];

  previous = { round: null, turn: null, combatantId: null, tokenId: null };

  _initialize() {
    super._initialize();
    this.turns = this.combatants.contents.sort(
      (a, b) => initiativeOf(b) - initiativeOf(a) || (a.id > b.id ? 1 : -1),
    );
  }

  get scene() {
    return game.scenes.get(this._source.scene) ?? null;
  }
  get started() {
    return this.round > 0;
  }
  get isActive() {
    return this.active && (!this.scene || this.scene.isView);
  }
  get visible() {
    return true;
  }
  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  get current() {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }

  getCombatantsByToken(token) {
    return this.combatants.filter(({ tokenId }) => tokenId === (token.id ?? token));
  }

  getCombatantsByActor(actor) {
    if (actor.isToken) return this.getCombatantsByToken(actor.token);
    return this.combatants.filter(({ actorId }) => actorId === (actor.id ?? actor));
  }

  /** client/documents/combat, with dnd5e's six seconds a round (dnd5e.mjs). The world's clock is not modelled. */
  getTimeDelta(fromRound, _fromTurn, toRound) {
    return 6 * (Math.max(toRound, 1) - Math.max(fromRound, 1));
  }

  /** These hooks fire for the initiator alone, before the write. */
  async #advance(hook, changes, direction) {
    const options = { direction };
    Hooks.callAll(hook, this, changes, ...(hook === "combatStart" ? [] : [options]));
    await this.update(changes, options);
    return this;
  }

  startCombat() {
    return this.#advance("combatStart", { round: 1, turn: 0 }, 1);
  }
  nextRound() {
    return this.#advance("combatRound", { round: this.round + 1, turn: 0 }, 1);
  }

  previousRound() {
    const round = Math.max(this.round - 1, 0);
    return this.#advance(
      "combatRound",
      { round, turn: round ? Math.max(this.turns.length - 1, 0) : null },
      -1,
    );
  }

  nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    if (!this.started || turn >= this.turns.length) return this.nextRound();
    return this.#advance("combatTurn", { round: this.round, turn }, 1);
  }

  previousTurn() {
    return this.turn
      ? this.#advance("combatTurn", { round: this.round, turn: this.turn - 1 }, -1)
      : this.previousRound();
  }

  async activate() {
    const others = game.combats.filter((combat) => combat.active && combat !== this);
    await Combat.updateDocuments([
      ...others.map(({ id }) => ({ _id: id, active: false })),
      { _id: this.id, active: true },
    ]);
    return this;
  }

  async setInitiative(id, initiative) {
    await this.combatants.get(id, { strict: true }).update({ initiative });
  }

  async endCombat() {
    const question = {
      window: { title: "End Encounter?" },
      content: "<p>End this encounter and empty the tracker?</p>",
    };
    if (await DialogV2.confirm(question)) await this.delete();
    return this;
  }

  _afterWrite(prior, kind, userId) {
    if (kind === "Combatant" && this.turn !== null && switches.turn_follows_combatant) {
      // The turn stays with its combatant when others come and go; if that one left, it passes on.
      // From the last place it steps back, as foundryvtt issue 12009 reports.
      const index = this.turns.findIndex(({ id }) => id === prior.combatantId);
      this.turn = index >= 0 ? index : Math.max(0, Math.min(prior.turn, this.turns.length - 1));
      if (userId === game.userId && game.user.isGM) this.update({ turn: this.turn });
    }
    const { current } = this;
    if (current.round === prior.round && current.combatantId === prior.combatantId) return;
    this.previous = prior;
    Hooks.callAll("combatTurnChange", this, prior, current);
  }
}

export class Combatant extends Document {
  static documentName = "Combatant";
  static _computed = ["name", "img", "group"];

  /** A combat lets go of its scene once a combatant is on another (foundryvtt issue 10829). */
  static async _afterOwnWrite(action, combatants) {
    const away = ({ sceneId, parent }) => sceneId && parent.scene && sceneId !== parent.scene.id;
    if (action !== "delete" && game.user.isGM) await combatants.find(away)?.parent.update({ scene: null });
  }

  get combat() {
    return this.parent;
  }
  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }
  get actor() {
    return (this.token ? this.token.actor : game.actors.get(this.actorId)) ?? null;
  }
  get name() {
    return this._source.name || this.token?.name || this.actor?.name || "Unknown Combatant";
  }
  get img() {
    return this._source.img ?? this.token?.texture.src ?? this.actor?.img ?? null;
  }
  get players() {
    return game.users.filter((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }
  get isNPC() {
    return !this.actor || !this.hasPlayerOwner;
  }
  get visible() {
    return this.isOwner || !this.hidden;
  }
  get isDefeated() {
    return this.defeated || (switches.dead_is_defeated && Boolean(this.actor?.statuses.has("dead")));
  }

  get group() {
    const { group } = this._source;
    return switches.group_is_document ? (this.parent.groups.get(group) ?? null) : group;
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }
}

export class CombatantGroup extends Document {
  static documentName = "CombatantGroup";
}
