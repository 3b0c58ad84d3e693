// The writing checks of what a retreat can leave behind: capture, exhaustion, damage, a draw and mending.
import { changeListeners } from "../../../foundry/changes.mjs";
import { isV14 } from "../../../foundry/generation.mjs";
import { withHooks } from "../../../foundry/hooks.mjs";
import { rollOnTable } from "../../../foundry/roll-tables.mjs";
import { expect } from "../../../foundry/self-test/check.mjs";

/** @import { Scratch } from "../../../foundry/self-test/scratch.mjs" */

/** @param {Scratch} scratch @param {number} [damage] Of fire. */
async function vitals({ character, deliver }, damage = 0) {
  const actors = [character.uuid];
  const read = await deliver({ op: "read_vitals", actors, damage, damage_type: "fire" }, "applied");
  const found = read.vitals?.[character.uuid];
  if (!found) throw new Error("The scratch character's hit points or exhaustion cannot be read.");
  return found;
}

/** dnd5e follows some updates with writes of its own. @param {() => boolean} isSo */
async function until(isSo) {
  const { promise: done, resolve } = Promise.withResolvers();
  const check = () => {
    if (isSo()) resolve(undefined);
  };
  check();
  await withHooks(changeListeners(check), () => done);
}

/**
 * Takes one from a pool, and gives it back.
 * @param {Scratch} scratch
 * @param {{pool: string, amount: number} | null | undefined} stock
 * @param {() => unknown} read
 * @returns {Promise<unknown[]>} What was read after each.
 */
async function loseOne({ character, deliverTwice }, stock, read) {
  if (!stock) throw new Error("The scratch character has none to lose.");
  const payment = { actor: character.uuid, pool: stock.pool, amount: 1, receipt: foundry.utils.randomID() };
  const before = read();
  await deliverTwice({ op: "spend", ...payment });
  await until(() => read() !== before);
  const during = read();
  await deliverTwice({ op: "refund", ...payment, left: stock.amount - 1 });
  await until(() => read() !== during);
  return [during, read()];
}

/** @type {Record<string, (scratch: Scratch) => Promise<void>>} */
export const AFTERMATH_CHECKS = {
  async "Mark a hero captured"({ character, deliverTwice }) {
    const [id, receipt] = [foundry.utils.randomID(), foundry.utils.randomID()];
    await deliverTwice({ op: "add_captured", actor: character.uuid, id, receipt });
    const effect = character.effects.get(id);
    expect("The icon shows", Boolean(isV14() ? effect._source.showIcon === 2 : effect.isTemporary), true);
    await deliverTwice({ op: "clear_effects", receipt });
  },

  async "Add a level of exhaustion"(scratch) {
    const { stamina } = await vitals(scratch);
    const levels = await loseOne(scratch, stamina, () => scratch.character.system.attributes.exhaustion);
    expect("Its level, and its level after undo", levels, [1, 0]);
  },

  async "Deal damage"(scratch) {
    await scratch.character.update({ "system.traits.dr.value": ["fire"] });
    const { damage, hp } = await vitals(scratch, 2);
    expect("What it takes of 2 that it resists", damage, 1);
    const left = await loseOne(scratch, hp, () => scratch.character.system.attributes.hp.value);
    expect("Its hit points, and those after undo", left, [8, 9]);
  },

  async "Draw from a roll table"({ table, deliverTwice }) {
    const [result] = table.results;
    const { drawn, used_up: results = [] } = await rollOnTable(table.id);
    expect("The draw, and whether rolling marked it", [drawn, Boolean(result.drawn)], [["Lost"], false]);
    await deliverTwice({ op: "mark_drawn", results, drawn: true });
    await deliverTwice({ op: "mark_drawn", results, drawn: false });
  },

  async "Get a hero back up"({ character, deliverTwice }) {
    const command = { actor: character.uuid, receipt: foundry.utils.randomID() };
    const state = () => [character.system.attributes.hp.value, character.statuses.has("frightened")];
    await character.update({ "system.attributes.hp.value": 0 });
    await character.createEmbeddedDocuments("ActiveEffect", [{ name: "Fear", statuses: ["frightened"] }]);
    await deliverTwice({ op: "mend", ...command, revives: true, ends: ["frightened"] });
    expect("Its hit points and its fear", state(), [1, false]);
    await deliverTwice({ op: "unmend", ...command });
    expect("Its hit points and its fear after undo", state(), [0, true]);
  },
};
