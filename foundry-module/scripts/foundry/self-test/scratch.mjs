// The documents on which the writing checks work. They carry a flag, so that a later run can remove
// any left behind.
import { scratchCharacter, scratchMonster } from "../../systems/dnd5e/index.mjs";
import { carryOut } from "../commands.mjs";
import { MODULE_ID } from "../id.mjs";
import { readSnapshot } from "../snapshot.mjs";
import { expect } from "./check.mjs";

const CARD_HTML = '<details class="fof-self-test" data-fof="kept"><summary>Self-test</summary></details>';
const REGION = { type: "rectangle", x: 0, y: 1000, width: 1000, height: 1000 };

/**
 * @param {string} kind
 * @param {string} name
 * @param {object} data
 * @returns {Promise<any>}
 */
export async function createScratch(kind, name, data) {
  const marks = { name: `Fight or Flight self-test: ${name}`, flags: { [MODULE_ID]: { scratch: true } } };
  const created = await /** @type {any} */ (CONFIG)[kind].documentClass.create({ ...marks, ...data });
  if (!created) throw new Error(`Foundry did not create the ${kind}.`);
  return created;
}

/** A character and two unlinked copies of a monster, in a combat on a scene that nobody is shown. */
export async function setUp() {
  const character = await createScratch("Actor", "character", scratchCharacter());
  const monster = await createScratch("Actor", "monster", scratchMonster());
  const scene = await createScratch("Scene", "scene", { active: false, navigation: false });
  const placed = await scene.createEmbeddedDocuments(
    "Token",
    [character, monster, monster].map((actor, x) => ({
      name: actor.name,
      actorId: actor.id,
      actorLink: !x,
      x: 100 * x,
      y: 0,
    })),
  );
  const tokens = [...placed].sort((a, b) => a.x - b.x);
  const combat = await createScratch("Combat", "combat", { scene: scene.id, active: false });
  await combat.createEmbeddedDocuments(
    "Combatant",
    tokens.map(({ id, actorId }, index) => ({
      tokenId: id,
      sceneId: scene.id,
      actorId,
      initiative: 9 - index,
    })),
  );
  await combat.update({ round: 1, turn: 0 });
  const results = [{ description: "Lost", range: [1, 1] }];
  const table = await createScratch("RollTable", "table", { formula: "1d1", replacement: false, results });

  /**
   * The facts of the character (0), or of a monster (1 and 2).
   * @param {number} index
   */
  function facts(index) {
    const found = readSnapshot(combat.id)?.creatures.find(({ key }) => key === tokens[index].uuid);
    if (!found) throw new Error("A scratch token cannot be read.");
    return found;
  }

  /** Puts the second monster in a Region for a moment. @param {object} behavior @param {string[]} ways */
  async function standIn(behavior, ways) {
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
  return { character, scene, tokens, combat, table, facts, deliver, deliverTwice, standIn };
}

/** @typedef {Awaited<ReturnType<typeof setUp>>} Scratch */

/** @param {Fof.Command} command @param {Fof.Outcome["status"]} status */
export async function deliver(command, status) {
  const outcome = await carryOut(command, { renderCard: async () => CARD_HTML });
  if (outcome.status === "refused" && status !== "refused")
    throw new Error(`${command.op}: ${outcome.detail}`);
  expect(`The answer to ${command.op}`, outcome.status, status);
  return outcome;
}

/**
 * The second delivery must do nothing.
 * @param {Fof.Command} command
 */
export async function deliverTwice(command) {
  const outcome = await deliver(command, "applied");
  await deliver(command, "already");
  return outcome;
}
