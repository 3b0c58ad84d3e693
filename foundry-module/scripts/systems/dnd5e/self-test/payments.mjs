// The writing checks of slots, uses and hit dice.
import { withHooks } from "../../../foundry/hooks.mjs";
import { MODULE_ID } from "../../../foundry/id.mjs";
import { expect } from "../../../foundry/self-test/check.mjs";

/** @import { Scratch } from "../../../foundry/self-test/scratch.mjs" */

/** @param {Scratch} scratch @param {string} actor */
async function resources({ deliver }, actor) {
  const read = await deliver({ op: "read_resources", actors: [actor] }, "applied");
  return { pools: {}, features: [], ...read.resources?.[actor] };
}

/** @param {Scratch} scratch @param {string} name */
async function featureNamed(scratch, name) {
  const { features } = await resources(scratch, scratch.character.uuid);
  return features.find((feature) => feature.name === name);
}

/** The command that takes one from a pool. @param {string} actor @param {string} pool */
const spendOne = (actor, pool) =>
  /** @type {const} */ ({ op: "spend", actor, pool, amount: 1, receipt: foundry.utils.randomID() });

/**
 * @param {Scratch} scratch
 * @param {string} actor
 * @param {string} pool
 * @param {number} full
 */
async function spendAndRefund(scratch, actor, pool, full) {
  const left = async () => (await resources(scratch, actor)).pools[pool]?.left ?? 0;
  const spend = spendOne(actor, pool);
  expect("What is left at first", await left(), full);
  await scratch.deliverTwice(spend);
  expect("What is left after a spend", await left(), full - 1);
  await scratch.deliverTwice({ ...spend, op: "refund", left: full - 1 });
  await scratch.deliver(spend, "already");
  expect("What is left after a refund", await left(), full);
}

/** @param {string} name @param {number} full */
const paysFor = (name, full) => async (/** @type {Scratch} */ scratch) => {
  const pool = (await featureNamed(scratch, name))?.costs?.[0]?.pool;
  if (!pool) throw new Error(`The scratch ${name.toLowerCase()} is not listed with its cost.`);
  await spendAndRefund(scratch, scratch.character.uuid, pool, full);
};

/** @type {Record<string, (scratch: Scratch) => Promise<void>>} */
export const SPENDING_CHECKS = {
  async "Spend a spell slot"(scratch) {
    const { spell_level, needs_slot } = (await featureNamed(scratch, "Spell")) ?? {};
    expect("The scratch spell's level, and its need of a slot", [spell_level, needs_slot], [1, true]);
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
    await scratch.deliver(spendOne(facts(1).actor, "hd:npc"), "applied");
    expect("The other copy's hit dice", (await resources(scratch, facts(2).actor)).pools["hd:npc"]?.left, 2);
  },

  async "A cancelled write"({ character, deliver }) {
    const preUpdateActor = (/** @type {unknown} */ actor) => actor !== character;
    await withHooks({ preUpdateActor }, () => deliver(spendOne(character.uuid, "slot:spell1"), "refused"));
  },

  async "Prune old receipts"({ character, deliver }) {
    await character.update({ [`flags.${MODULE_ID}.receipts.old`]: { at: 1 } });
    await deliver(spendOne(character.uuid, "slot:spell1"), "applied");
    const old = ["old", "-=old"].filter((key) => key in character.flags[MODULE_ID].receipts);
    expect("Old receipts", old, []);
  },
};
