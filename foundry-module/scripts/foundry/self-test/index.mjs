// The self-test: how a user finds out which of our assumptions their Foundry does not meet.
import {
  AFTERMATH_CHECKS,
  isDnd5e,
  PLAYING_CHECKS,
  READING_CHECKS,
  SPENDING_CHECKS,
} from "../../systems/dnd5e/index.mjs";
import { MODULE_ID } from "../id.mjs";
import { newerVersions } from "../newer.mjs";
import { joinable } from "../promises.mjs";
import { rebuildRoll } from "../write/card.mjs";
import { check, checkEach, expect } from "./check.mjs";
import { HISTORY_CHECKS } from "./history.mjs";
import { answerOtherTabs, deleteAbandoned, deleteScratch, findScratch } from "./leftovers.mjs";
import { FOUNDRY_MEMBERS, requireMembers } from "./members.mjs";
import { CREATURE_CHECKS } from "./creature-checks.mjs";
import { setUp } from "./scratch.mjs";
import { WRITING_CHECKS } from "./document-checks.mjs";

/** @import { Finding, Result } from "./check.mjs" */

/** @type {Record<string, () => Finding | Promise<Finding>>} */
const FOUNDRY_CHECKS = {
  Versions() {
    if (!isDnd5e()) throw new Error(`This world uses ${game.system.id}. The module needs dnd5e.`);
    if (newerVersions().length) return { note: "This Foundry or dnd5e is newer than the module knows." };
  },

  ...Object.fromEntries(
    Object.entries(FOUNDRY_MEMBERS).map(([name, paths]) => [name, () => requireMembers(paths)]),
  ),

  async "Recorded dice"() {
    const roll = await rebuildRoll({ faces: [17, 4], keep: "lowest", bonus: 3 });
    const [die] = roll.dice;
    const faces = die.results.map(({ result }) => result);
    expect("Its faces, kept die and total", [faces, die.total, roll.total], [[17, 4], 4, 7]);
  },

  "The tracker's layout"() {
    if (!ui.combat?.rendered) return { note: "The tracker is not drawn." };
    if (!ui.combat.element.querySelector(".combat-tracker"))
      return { note: "It has no list, so Retreat goes at its end." };
  },

  "Dice So Nice"() {
    const dice3d = Reflect.get(game, "dice3d");
    if (!dice3d) return "Not in use.";
    if (!dice3d.waitFor3DAnimationByMessageID)
      return { note: "A result may follow its dice by a few seconds." };
  },
};

/**
 * Writes nothing.
 * @returns {Promise<Result[]>}
 */
export function runReadChecks() {
  const ofSystem = isDnd5e() ? { ...READING_CHECKS, ...CREATURE_CHECKS } : {};
  return checkEach({ ...FOUNDRY_CHECKS, ...ofSystem }, undefined);
}

let scratchInUse = false;

async function writeChecks() {
  /** @type {import("./scratch.mjs").Scratch | undefined} */
  let scratch;
  const start = await check("Create scratch documents", async () => {
    if (!game.user.isGM || !isDnd5e()) throw new Error("These checks need a GM, in a dnd5e world.");
    if (!(await deleteAbandoned())) throw new Error("Another tab is running these checks. Let it finish.");
    scratchInUse = true;
    scratch = await setUp();
  });
  if (!scratchInUse) return [start];
  const tests = {
    ...SPENDING_CHECKS,
    ...PLAYING_CHECKS,
    ...WRITING_CHECKS,
    ...AFTERMATH_CHECKS,
    ...HISTORY_CHECKS,
  };
  const results = scratch ? await checkEach(tests, scratch) : [];
  const end = await check("Delete scratch documents", () => deleteScratch(findScratch()));
  scratchInUse = false;
  return [start, ...results, end];
}

/** Call once, in `ready`. It deletes what a run left behind when its page was closed. */
export async function clearLeftovers() {
  if (!game.user.isGM) return;
  answerOtherTabs(() => scratchInUse);
  // Two GMs who load together both try, and the next load tries again.
  await deleteAbandoned().catch(console.warn);
}

/** Writes to documents of its own, and deletes them. A second call joins a run under way. */
export const runWriteChecks = joinable(writeChecks);

/**
 * For a bug report. It holds no setting of the module's, so no address or token.
 * @param {Result[]} results
 */
export function reportText(results) {
  const count = (/** @type {Result["status"]} */ wanted) =>
    results.filter(({ status }) => status === wanted).length;
  const others = game.modules.filter(({ id, active }) => active && id !== MODULE_ID);
  return [
    `Fight or Flight ${game.modules.get(MODULE_ID)?.version} self-test`,
    `Foundry ${game.version}, ${game.system.id} ${game.system.version}`,
    `Browser: ${navigator.userAgent}`,
    `Other modules: ${others.map(({ id, version }) => `${id} ${version ?? ""}`.trim()).join(", ") || "none"}`,
    `Passed: ${count("pass")}. Failed: ${count("fail")}. Notes: ${count("note")}.`,
    "",
    ...results.map(
      ({ name, status, detail }) => `${status.toUpperCase()}  ${name}${detail && `: ${detail}`}`,
    ),
  ].join("\n");
}
