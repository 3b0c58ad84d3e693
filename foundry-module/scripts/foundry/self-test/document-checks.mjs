// The writing checks of cards, effects, tokens and the tracker.
import { withHooks } from "../hooks.mjs";
import { readSnapshot } from "../snapshot.mjs";
import { expect } from "./check.mjs";
import { CARD_ID } from "./leftovers.mjs";
import { createScratch, deliver, deliverTwice } from "./scratch.mjs";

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
    const totals = game.messages.get(CARD_ID)?.rolls.map(({ total }) => total);
    expect("The totals of its rolls", totals, [2, 12]);
  },

  async "Draw a card"() {
    const message = game.messages.get(CARD_ID);
    if (!message) throw new Error("There is no card to draw.");
    let drawn = false;
    /** @param {unknown} shown @param {unknown} element */
    const renderChatMessageHTML = (shown, element) => {
      drawn ||= shown === message && element instanceof HTMLElement;
    };
    const element = await withHooks({ renderChatMessageHTML }, () => message.renderHTML());
    expect("The hook renderChatMessageHTML ran", drawn, true);
    const summary = element.querySelector("details.fof-self-test[data-fof] > summary");
    expect("Its markup was kept", Boolean(summary), true);
  },

  async "Choose a way of moving"({ tokens, facts }) {
    expect("The way of a token that has chosen none", facts(1).moving, undefined);
    await tokens[1].update({ movementAction: "swim" });
    expect("The way of one that swims", facts(1).moving, "swim");
  },

  async "Stand in a costly Region"({ standIn }) {
    await standIn({ type: "modifyMovementCost", system: { difficulties: { walk: 2 } } }, ["walk", "climb"]);
  },

  async "Tag an actor"({ facts }) {
    await deliverTwice({ op: "tag_actor", actor: facts(1).actor, tag: "colossal", value: true });
    expect("Its twin is Colossal", facts(2).colossal, true);
  },

  async "Mark a creature dead"({ facts }) {
    const receipt = foundry.utils.randomID();
    await deliverTwice({ op: "add_dead", actor: facts(1).actor, receipt });
    const dead = [facts(1), facts(2)].map(({ statuses = [] }) => statuses.includes("dead"));
    expect("It and its twin are dead", dead, [true, false]);
    await deliverTwice({ op: "clear_effects", receipt });
    expect("It is still defeated", Boolean(facts(1).defeated), false);
  },

  // These turns are all in round 1, so the world's clock does not advance.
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
    const data = { type: "script", command: ";", ownership: { default: OBSERVER } };
    const { canExecute, ownership } = await createScratch("Macro", "macro", data);
    expect("It can be run, and players can see it", [canExecute, ownership.default], [true, OBSERVER]);
  },
};
