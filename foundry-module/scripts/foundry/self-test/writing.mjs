// The writing checks of cards, effects, tokens, dice and the tracker.
import { CHANGE_HOOKS } from "../changes.mjs";
import { isDefended } from "../defence.mjs";
import { rollCheck } from "../dice.mjs";
import { changesData, isV14 } from "../generation.mjs";
import { isTerrainAutomated } from "../read/terrain.mjs";
import { readSnapshot } from "../snapshot.mjs";
import { expect, listening } from "./check.mjs";
import { CARD_ID, createScratch, deliver, deliverTwice, REGION } from "./scratch.mjs";

/**
 * @import { CardRoll, PutCard } from "../../../../schemas/outgoing"
 * @import { Scratch } from "./scratch.mjs"
 */

/**
 * @param {number} revision
 * @param {CardRoll[]} rolls
 * @returns {PutCard}
 */
function card(revision, rolls) {
  const contents = /** @type {PutCard["card"]} */ ({ rolls });
  return { op: "put_card", id: CARD_ID, retreat: null, revision, create: revision === 1, card: contents };
}

/**
 * @param {Scratch} scratch
 * @param {object} behavior
 * @param {string[]} ways
 */
async function standIn({ scene, tokens, facts }, behavior, ways) {
  const [region] = await scene.createEmbeddedDocuments("Region", [
    { name: "Mud", shapes: [REGION], behaviors: [behavior] },
  ]);
  try {
    await tokens[2].update({ y: REGION.y + 200 }, { animate: false });
    expect("The ways that cost extra inside it", facts(2).costly_ways, ways);
    expect("The ways that cost extra outside it", facts(1).costly_ways, undefined);
  } finally {
    await tokens[2].update({ y: 0 }, { animate: false });
    await region.delete();
  }
}

/** @param {Scratch} scratch @param {number} turn */
const at = ({ facts }, turn) => ({ round: 1, combatant: facts(turn).combatant });

/** @type {Record<string, (scratch: Scratch) => Promise<import("./check.mjs").Finding>>} */
export const WRITING_CHECKS = {
  async "Post and update a card"() {
    /** @type {CardRoll[]} */
    const rolls = [
      { faces: [17, 4], keep: "lowest", bonus: -2 },
      { faces: [9], keep: "lowest", bonus: 3 },
    ];
    await deliverTwice(card(1, rolls.slice(0, 1)));
    await deliverTwice(card(2, rolls));
    expect(
      "The totals of its rolls",
      game.messages.get(CARD_ID)?.rolls.map(({ total }) => total),
      [2, 12],
    );
  },

  async "Draw a card"() {
    const message = game.messages.get(CARD_ID);
    if (!message) throw new Error("There is no card to draw.");
    let drawn = false;
    /** @param {unknown} shown @param {unknown} element */
    const notice = (shown, element) => void (drawn ||= shown === message && element instanceof HTMLElement);
    const element = await listening(["renderChatMessageHTML"], notice, () => message.renderHTML());
    expect("The hook renderChatMessageHTML ran", drawn, true);
    expect(
      "Its markup was kept",
      Boolean(element.querySelector("details.fof-self-test[data-fof] > summary")),
      true,
    );
  },

  async "Notice a change"({ tokens, facts }) {
    let noticed = false;
    const wound = () => tokens[1].actor.update({ "system.attributes.hp.value": 8 });
    await listening(CHANGE_HOOKS, () => void (noticed = true), wound);
    expect("A hook ran when an unlinked token was wounded", noticed, true);
    expect("The hit points of it and its twin", [facts(1).hp, facts(2).hp], [8, 9]);
  },

  async "Slow a token"({ tokens, facts }) {
    const halving = changesData([{ key: "system.attributes.movement.walk", type: "multiply", value: "0.5" }]);
    await tokens[1].actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Slow", ...halving }]);
    const { speeds, normal_speeds, estimated, movement_changes } = facts(1);
    expect("Its speed and normal speed", [speeds.walk, normal_speeds?.walk], [15, 30]);
    expect("Its normal speed is an estimate", Boolean(estimated), false);
    expect("Its changes to movement", movement_changes, [{ ways: ["walk"], multiplier: 0.5 }]);
  },

  async "Choose a way of moving"({ tokens, facts }) {
    expect("The way of a token that has chosen none", facts(1).moving, undefined);
    await tokens[1].update({ movementAction: "swim" });
    expect("The way of one that swims", facts(1).moving, "swim");
  },

  "Stand in a costly Region": (scratch) =>
    standIn(scratch, { type: "modifyMovementCost", system: { difficulties: { walk: 2 } } }, [
      "walk",
      "climb",
    ]),

  async "Stand in difficult terrain"(scratch) {
    if (!foundry.utils.isNewerVersion(game.system.version, "5.0.99")) return { note: "It needs dnd5e 5.1." };
    if (!isTerrainAutomated())
      return { note: "dnd5e's movement automation is off, so its terrain is ignored." };
    await standIn(scratch, { type: "dnd5e.difficultTerrain" }, ["walk", "fly", "swim", "climb", "burrow"]);
  },

  async "Tag an actor"({ facts }) {
    await deliverTwice({ op: "tag_actor", actor: facts(1).actor, tag: "colossal", value: true });
    expect("Its twin is Colossal", facts(2).colossal, true);
  },

  async "Mark a creature dead"({ facts }) {
    const receipt = foundry.utils.randomID();
    await deliverTwice({ op: "add_dead", actor: facts(1).actor, receipt });
    expect(
      "It and its twin are dead",
      [1, 2].map((one) => !!facts(one).statuses?.includes("dead")),
      [true, false],
    );
    await deliverTwice({ op: "clear_effects", receipt });
    expect("It is still defeated", Boolean(facts(1).defeated), false);
  },

  async "Add and clear the defence"({ character }) {
    const [id, receipt] = [foundry.utils.randomID(), foundry.utils.randomID()];
    await deliverTwice({ op: "add_defence", actor: character.uuid, id, receipt });
    const effect = character.effects.get(id);
    expect("It is defended", isDefended(character), true);
    expect("Its advantage on Dexterity saves", character.system.abilities.dex.save.roll.mode, 1);
    expect("The icon shows", Boolean(isV14() ? effect._source.showIcon === 2 : effect.isTemporary), true);
    await deliverTwice({ op: "clear_effects", receipt });
  },

  async "Hinder an attack"({ character }) {
    const [attack] = character.items.getName("Club").system.activities;
    const hinder = (/** @type {{disadvantage?: boolean}} */ config) => void (config.disadvantage = true);
    /** @type {Dnd5e.D20Roll[] | null} */
    const rolls = await listening(["dnd5e.preRollAttackV2"], hinder, () =>
      attack.rollAttack({}, { configure: false }, { create: false }),
    );
    expect("The attack's advantage", rolls?.[0]?.options.advantageMode, -1);
  },

  async "Roll a check"({ character, facts }) {
    const messages = game.messages.size;
    for (const skill of ["ath", ""]) {
      const dice = await rollCheck(
        { actor: character.uuid, skill, ability: "str", advantage: true },
        { configure: false },
      );
      const { skills, abilities } = facts(0).checks ?? {};
      expect("Its dice, and the one kept", [dice?.faces.length, dice?.keep], [2, "highest"]);
      const bonus = Number(dice?.total) - Math.max(...(dice?.faces ?? []));
      expect("Its bonus", bonus, (skill ? skills?.ath : abilities?.str)?.check);
    }
    expect("The messages that it posted", game.messages.size - messages, 0);
  },

  // All within round 1, so the world's clock stands still.
  async "End a turn and go back"(scratch) {
    const [combat, first, second] = [scratch.combat.id, at(scratch, 0), at(scratch, 1)];
    const { position } = await deliverTwice({ op: "end_turn", combat, expected: first });
    expect("The next turn", position, second);
    await deliverTwice({ op: "set_turn", combat, expected: second, to: first });
  },

  async "Remove and restore a combatant"(scratch) {
    const [combat, ids] = [scratch.combat.id, [String(scratch.facts(1).combatant)]];
    const before = readSnapshot(combat);
    const { combatants = [] } = await deliver({ op: "read_combatants", combat, ids }, "applied");
    await deliverTwice({ op: "remove_combatants", combat, ids });
    await deliverTwice({ op: "restore_combatants", combat, combatants });
    const after = readSnapshot(combat);
    expect("The order and the turn", [after?.order, after?.turn], [before?.order, before?.turn]);
  },

  async "End a combat"({ combat, scene }) {
    await deliverTwice({ op: "end_combat", combat: combat.id });
    expect("The tokens left", scene.tokens.size, 3);
  },

  async "Create a macro"() {
    const { OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
    const macro = await createScratch("Macro", "macro", {
      type: "script",
      command: ";",
      ownership: { default: OBSERVER },
    });
    expect(
      "It can be run, and players can see it",
      [macro.canExecute, macro.ownership.default],
      [true, OBSERVER],
    );
  },
};
