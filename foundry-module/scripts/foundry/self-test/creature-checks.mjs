// The checks that read this world's creatures. None of them writes.
import { readActor, resourcesOf, whyNotCreature } from "../../systems/dnd5e/index.mjs";
import { asActor } from "../actors.mjs";
import { readToken } from "../creature.mjs";
import { readSnapshot } from "../snapshot.mjs";

/** @import { CreatureFacts, Unreadable } from "../../../../schemas/incoming" */

const tokensInView = () => game.scenes.viewed?.tokens.contents ?? [];

/** The tokens of the scene in view, and those of every combat. */
function creatures() {
  const holders = [
    ...tokensInView(),
    ...game.combats.contents.flatMap((combat) => combat.combatants.contents),
  ];
  const actors = new Set(holders.flatMap((holder) => asActor(holder.actor) ?? []));
  return [...actors].filter((actor) => !whyNotCreature(actor));
}

/** @param {(CreatureFacts | Unreadable)[]} entries @returns {import("./check.mjs").Finding} */
function judge(entries) {
  const odd = entries.find((entry) => "cause" in entry && entry.cause === "odd_data");
  if (odd && "cause" in odd) throw new Error(`${odd.name} cannot be read: ${odd.detail}`);
  const unread = entries.find((entry) => "unknown" in entry && entry.unknown?.includes("terrain"));
  if (unread) throw new Error(`The terrain under ${unread.name} cannot be read.`);
  const estimated = entries.find((entry) => "estimated" in entry);
  if (estimated) throw new Error(`The normal speed of ${estimated.name} could only be estimated.`);
  const leftOut = entries.filter((entry) => "cause" in entry).length;
  if (entries.length === leftOut) return { note: "There is no creature to read." };
  return `${entries.length - leftOut} read, and ${leftOut} left out as not creatures.`;
}

/** @type {Record<string, () => import("./check.mjs").Finding>} */
export const CREATURE_CHECKS = {
  "Actors' data"() {
    const actors = creatures();
    for (const actor of actors) {
      const unread = [
        ...(readActor(actor).unknown ?? []),
        ...(resourcesOf(actor).hit_dice_unknown ? ["hit dice"] : []),
      ];
      if (unread.length) throw new Error(`This cannot be read of ${actor.name}: ${unread.join(", ")}.`);
    }
    return actors.length ? `${actors.length} checked.` : { note: "There is no creature to read." };
  },

  "Tokens on this scene"() {
    return judge(tokensInView().map(readToken));
  },

  "Creatures in combats"() {
    const snapshots = game.combats.contents.flatMap(({ id }) => readSnapshot(id) ?? []);
    return judge(snapshots.flatMap(({ creatures, unreadable = [] }) => [...creatures, ...unreadable]));
  },

  "Spells and features"() {
    const features = creatures().flatMap((actor) => resourcesOf(actor).features ?? []);
    const byHand = [...new Set(features.filter((feature) => feature.by_hand).map(({ name }) => name))];
    if (!byHand.length) return `${features.length} listed.`;
    return { note: `${features.length} listed. To be deducted by hand: ${byHand.slice(0, 10).join(", ")}.` };
  },
};
