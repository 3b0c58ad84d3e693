// The writing checks of slots, uses and hit dice.
import { MODULE_ID } from "../../../foundry/id.mjs";
import { expect, listening } from "../../../foundry/self-test/check.mjs";

/** @import { Scratch } from "../../../foundry/self-test/scratch.mjs" */

/** @param {Scratch} scratch @param {string} actor */
async function resources(scratch, actor) {
  const { pools = {}, features = [] } =
    (await scratch.deliver({ op: "read_resources", actors: [actor] }, "applied")).resources?.[actor] ?? {};
  return { pools, features };
}

/**
 * @param {Scratch} scratch
 * @param {string} actor
 * @param {string} pool
 * @param {number} full
 */
async function spendAndRefund(scratch, actor, pool, full) {
  const left = async () => (await resources(scratch, actor)).pools[pool]?.left ?? 0;
  const payment = { actor, pool, amount: 1, receipt: foundry.utils.randomID() };
  expect("What is left at first", await left(), full);
  await scratch.deliverTwice({ op: "spend", ...payment });
  expect("What is left after a spend", await left(), full - 1);
  await scratch.deliverTwice({ op: "refund", ...payment, left: full - 1 });
  await scratch.deliver({ op: "spend", ...payment }, "already");
  expect("What is left after a refund", await left(), full);
}

/** @param {string} name @param {number} full */
const paysFor = (name, full) => async (/** @type {Scratch} */ scratch) => {
  const pool = (await resources(scratch, scratch.character.uuid)).features.find(
    (feature) => feature.name === name,
  )?.costs?.[0]?.pool;
  if (!pool) throw new Error(`The scratch ${name.toLowerCase()} is not listed with its cost.`);
  await spendAndRefund(scratch, scratch.character.uuid, pool, full);
};

/** @param {Scratch} scratch */
const slot = ({ character }) =>
  /** @type {const} */ ({
    op: "spend",
    actor: character.uuid,
    pool: "slot:spell1",
    amount: 1,
    receipt: foundry.utils.randomID(),
  });

/** @type {Record<string, (scratch: Scratch) => Promise<void>>} */
export const SPENDING_CHECKS = {
  async "Spend a spell slot"(scratch) {
    const spell = (await resources(scratch, scratch.character.uuid)).features.find(
      ({ name }) => name === "Spell",
    );
    expect(
      "The scratch spell's level, and its need of a slot",
      [spell?.spell_level, spell?.needs_slot],
      [1, true],
    );
    await spendAndRefund(scratch, scratch.character.uuid, "slot:spell1", 2);
  },

  "Spend an item's use": paysFor("Feature", 3),
  "Spend an activity's use": paysFor("Trick", 2),
  "Spend a scroll": paysFor("Scroll", 1),

  "Spend a hit die": (scratch) =>
    spendAndRefund(scratch, scratch.character.uuid, `hd:${scratch.character.items.getName("Class").id}`, 3),

  async "Spend on an unlinked token"(scratch) {
    const { facts } = scratch;
    await spendAndRefund(scratch, facts(1).actor, "hd:npc", 2);
    await scratch.deliver(
      { op: "spend", actor: facts(1).actor, pool: "hd:npc", amount: 1, receipt: "one" },
      "applied",
    );
    expect("The other copy's hit dice", (await resources(scratch, facts(2).actor)).pools["hd:npc"]?.left, 2);
  },

  async "A cancelled write"(scratch) {
    const veto = (/** @type {unknown} */ actor) => actor !== scratch.character;
    await listening(["preUpdateActor"], veto, () => scratch.deliver(slot(scratch), "refused"));
  },

  async "Prune old receipts"(scratch) {
    await scratch.character.update({ [`flags.${MODULE_ID}.receipts.old`]: { at: 1 } });
    await scratch.deliver(slot(scratch), "applied");
    const keys = Object.keys(scratch.character.flags[MODULE_ID].receipts);
    expect(
      "Old receipts",
      keys.filter((key) => key === "old" || key === "-=old"),
      [],
    );
  },
};
