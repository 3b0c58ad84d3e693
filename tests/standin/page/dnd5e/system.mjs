// dnd5e dnd5e.mjs, module/settings.mjs and module/documents/chat-message.mjs
import { simplify } from "../core/formula.mjs";
import { Hooks } from "../core/hooks.mjs";
import { classes, CONFIG, game, v14 } from "../core/state.mjs";
import { stern } from "../core/stern.mjs";
import { ChatMessage } from "../documents/chat-message.mjs";
import { fromUuidSync } from "../documents/uuid.mjs";
import { Actor5e, Actor6 } from "./actor.mjs";
import { Award } from "./award.mjs";
import { Combat5e } from "./combat.mjs";
import { DND5E, ENCUMBRANCE, statusEffectId } from "./config.mjs";
import { ActiveEffect5e, ActiveEffect6, watchEffects } from "./effects.mjs";
import { PrimaryPartySetting } from "./groups.mjs";
import { Item5e, Item6 } from "./item.mjs";
import { D20Roll } from "./rolls.mjs";
import { RegionBehavior5e } from "./terrain.mjs";
import { since } from "./version.mjs";

const SETTINGS = {
  rulesVersion: "modern",
  challengeVisibility: "player",
  metricLengthUnits: false,
  bloodied: "player",
  disableConcentration: false,
  levelingMode: "xpBoons",
};

function movementSetting() {
  if (since("5.2")) return { movementAutomation: "full" };
  return since("5.1") ? { disableMovementAutomation: false } : {};
}

class ChatMessage5e extends ChatMessage {
  get shouldDisplayChallenge() {
    const visibility = game.settings.get("dnd5e", "challengeVisibility");
    return (
      game.user.isGM ||
      this.isAuthor ||
      visibility === "all" ||
      (visibility === "player" && !this.author?.isGM)
    );
  }

  getAssociatedItem() {
    return fromUuidSync(this.flags.dnd5e?.item?.uuid) ?? undefined;
  }

  async renderHTML() {
    const html = await super.renderHTML();
    for (const child of html.querySelectorAll(".dnd5e2")) child.classList.remove("dnd5e2");
    html.classList.add("dnd5e2");
    for (const button of html.querySelectorAll(
      '.chat-card .card-buttons button:not([data-visibility="all"])',
    )) {
      button.hidden = !game.user.isGM && !this.isAuthor && !game.actors.get(this.speaker.actor)?.isOwner;
    }
    Hooks.callAll("dnd5e.renderChatMessage", this, html);
    return html;
  }
}

/** Built at `i18nInit`, so a condition registered during `init` is included and a later one is not. */
function configureStatusEffects() {
  const all = Object.entries({ ...DND5E.statusEffects, ...DND5E.conditionTypes, ...ENCUMBRANCE });
  CONFIG.statusEffects = all.map(([id, data]) => ({ id, _id: statusEffectId(id), ...data }));
  if (since("6")) CONFIG.statusEffects = Object.fromEntries(CONFIG.statusEffects.map((one) => [one.id, one]));
  if (!v14 || since("6")) return;
  const get = (list, key) => (key in list ? list[key] : list.find(({ id }) => id === key));
  CONFIG.statusEffects = new Proxy(CONFIG.statusEffects, { get });
}

export function installDnd5e() {
  Object.assign(classes, {
    Actor: since("6") ? Actor6 : Actor5e,
    ActiveEffect: since("6") ? ActiveEffect6 : ActiveEffect5e,
    ChatMessage: ChatMessage5e,
    Combat: Combat5e,
    Item: since("6") ? Item6 : Item5e,
    RegionBehavior: RegionBehavior5e,
  });
  if (!since("5.1")) DND5E.spellcasting = undefined;
  for (const kind of since("5.2") ? ["legendary", "mythic"] : [])
    DND5E.activityActivationTypes[kind].consume = { property: "resources.legact" };
  CONFIG.DND5E = DND5E;
  CONFIG.Dice.D20Roll = D20Roll;
  CONFIG.Dice.rolls.push(D20Roll);
  const utils = stern("dnd5e.utils", { simplifyBonus: simplify }); // module/utils.mjs
  const applications = stern("dnd5e.applications", { Award }); // module/applications/_module.mjs
  globalThis.dnd5e = game.dnd5e = stern("dnd5e", {
    applications,
    config: DND5E,
    utils,
    version: game.system.version,
  });
  for (const [key, value] of Object.entries({ ...SETTINGS, ...movementSetting() })) {
    game.settings.register("dnd5e", key, { scope: "world", default: value, type: value.constructor });
  }
  game.settings.register("dnd5e", "primaryParty", {
    scope: "world",
    default: null,
    type: PrimaryPartySetting,
  });
  Hooks.once("i18nInit", configureStatusEffects);
  watchEffects();
}
