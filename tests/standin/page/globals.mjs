// What a module finds on `globalThis` (foundry-vtt-types client/client, client/config).
import { ApplicationV2, instances } from "./apps/application.mjs";
import { DialogV2 } from "./apps/dialog.mjs";
import { FilePicker, ForgeFilePicker } from "./apps/file-picker.mjs";
import { FormDataExtended } from "./apps/form-data.mjs";
import { HandlebarsApplicationMixin } from "./apps/handlebars-application.mjs";
import * as handlebars from "./apps/handlebars.mjs";
import { cleanHTML, parseHTML, TextEditor } from "./apps/text.mjs";
import { Collection } from "./core/collection.mjs";
import { CONST } from "./core/constants.mjs";
import { Roll, terms } from "./core/dice.mjs";
import { Hooks } from "./core/hooks.mjs";
import { canvas, classes, CONFIG, game, switches, ui, v14 } from "./core/state.mjs";
import { stern } from "./core/stern.mjs";
import * as utils from "./core/utils.mjs";
import { ActiveEffect } from "./documents/active-effect.mjs";
import { Actor, Item } from "./documents/actor.mjs";
import { ChatMessage } from "./documents/chat-message.mjs";
import { Combat, Combatant, CombatantGroup } from "./documents/combat.mjs";
import { CompendiumCollection, JournalEntry, JournalEntryPage } from "./documents/compendium.mjs";
import { RollTable, TableResult } from "./documents/roll-table.mjs";
import { RegionBehavior, RegionDocument, Scene } from "./documents/scene.mjs";
import { TokenDocument } from "./documents/token.mjs";
import { Macro, Setting, User } from "./documents/user.mjs";
import { fromUuid, fromUuidSync } from "./documents/uuid.mjs";
import { ChatLog } from "./ui/chat-log.mjs";
import { CombatTracker } from "./ui/combat-tracker.mjs";

const documents = {
  ActiveEffect,
  Actor,
  ChatMessage,
  Combat,
  Combatant,
  CombatantGroup,
  Item,
  JournalEntry,
  JournalEntryPage,
  Macro,
  RegionBehavior,
  RegionDocument,
  RollTable,
  Scene,
  Setting,
  TableResult,
  TokenDocument,
  User,
};

/** common/data/operators, v14 only. */
class ForcedDeletion {
  toJSON() {
    return { __$OPERATOR$__: "ForcedDeletion" };
  }
}

function namespace(path, members) {
  for (const [key, member] of Object.entries(members)) {
    if (Object.getPrototypeOf(member) === Object.prototype) namespace(`${path}.${key}`, member);
  }
  return stern(path, members, v14 ? [] : ["operators"]);
}

function configure() {
  const labelled = (keys) => Object.fromEntries(keys.map((key) => [key, { label: key }]));
  for (const cls of Object.values(documents)) {
    const kind = cls.documentName;
    classes[kind] = cls;
    CONFIG[kind] = stern(
      `CONFIG.${kind}`,
      {
        get documentClass() {
          return classes[kind];
        },
      },
      ["modes"],
    );
  }
  CONFIG.ux = stern("CONFIG.ux", { FilePicker: switches.on_the_forge ? ForgeFilePicker : FilePicker });
  CONFIG.Dice = stern("CONFIG.Dice", { rolls: [Roll] });
  CONFIG.Token.movement = {
    actions: labelled("walk fly swim burrow crawl climb jump blink displace".split(" ")),
  };
  CONFIG.statusEffects = [{ id: "dead", name: "Dead", img: "icons/svg/skull.svg" }];
  CONFIG.specialStatusEffects = { DEFEATED: "dead", INVISIBLE: "invisible" };
  if (v14) CONFIG.ChatMessage.modes = labelled(["public", "gm", "blind", "self", "ic"]);
  else CONFIG.Dice.rollModes = labelled(Object.values(CONST.DICE_ROLL_MODES));
}

export function exposeGlobals() {
  configure();
  const foundry = namespace("foundry", {
    applications: {
      api: { ApplicationV2, DialogV2, HandlebarsApplicationMixin },
      apps: { FilePicker },
      handlebars: { ...handlebars },
      instances,
      sidebar: { tabs: { ChatLog, CombatTracker } },
      ux: { FormDataExtended, TextEditor },
    },
    CONST,
    data: v14 ? { operators: { ForcedDeletion } } : {},
    dice: { Roll, terms: { ...terms } },
    documents: { ...documents, collections: { CompendiumCollection } },
    utils: { ...utils, cleanHTML, Collection, fromUuid, fromUuidSync, parseHTML },
  });
  const getDocumentClass = (kind) => classes[kind];
  Object.assign(globalThis, documents, {
    canvas,
    CONFIG,
    CONST,
    foundry,
    fromUuid,
    fromUuidSync,
    game,
    getDocumentClass,
    Hooks,
    Roll,
    ui,
  });
  if (switches.on_the_forge) globalThis.ForgeVTT = stern("ForgeVTT", { usingTheForge: true });
  if (v14) globalThis._del = new ForcedDeletion();
}
