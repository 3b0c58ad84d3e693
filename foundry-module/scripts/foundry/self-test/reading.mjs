// The checks of dnd5e's data. None of them writes.
import { changesData } from "../generation.mjs";
import { readCreature } from "../read/creature.mjs";
import { resourcesOf } from "../read/resources.mjs";
import { speedChange, WAYS } from "../read/speed-changes.mjs";
import { speedsOf, speedsWithout } from "../read/what-if.mjs";
import { readSnapshot } from "../snapshot.mjs";
import { asActor, systemSetting } from "../system.mjs";
import { readWorld } from "../world.mjs";
import { expect } from "./check.mjs";
import { DND5E_MEMBERS, requireMembers } from "./members.mjs";

/** @import { CreatureFacts, Unreadable } from "../../../../schemas/incoming" */

const NUMBERS = {
  both: [
    ...WAYS.map((way) => `attributes.movement.${way}`),
    "attributes.hp.effectiveMax",
    "attributes.exhaustion",
  ],
  character: [
    "details.level",
    "abilities.dex.mod",
    "abilities.dex.checkBonus",
    "skills.ath.total",
    "spells.spell1.value",
  ],
  npc: ["resources.legact.max", "resources.legres.value", "attributes.hd.value"],
};

const tokensInView = () => game.scenes.viewed?.tokens.contents ?? [];

/** Those of the scene in view and of every combat. */
function creatures() {
  const holders = [
    ...tokensInView(),
    ...game.combats.contents.flatMap((combat) => combat.combatants.contents),
  ];
  const actors = new Set(holders.flatMap((holder) => asActor(holder.actor) ?? []));
  return [...actors].filter(({ type }) => type === "character" || type === "npc");
}

/** @param {(CreatureFacts | Unreadable)[]} entries @returns {import("./check.mjs").Finding} */
function judge(entries) {
  const odd = entries.find((entry) => "cause" in entry && entry.cause === "odd_data");
  if (odd && "cause" in odd) throw new Error(`${odd.name} cannot be read: ${odd.detail}`);
  const estimated = entries.find((entry) => "estimated" in entry);
  if (estimated) throw new Error(`The normal speed of ${estimated.name} could only be estimated.`);
  const leftOut = entries.filter((entry) => "cause" in entry).length;
  if (entries.length === leftOut) return { note: "There is no creature to read." };
  return `${entries.length - leftOut} read, and ${leftOut} left out as not creatures.`;
}

/** @type {Record<string, () => import("./check.mjs").Finding>} */
export const DND5E_CHECKS = {
  "dnd5e's members": () => requireMembers(DND5E_MEMBERS),

  "dnd5e's settings"() {
    const keys = ["rulesVersion", "challengeVisibility", "metricLengthUnits"];
    expect(
      "Settings that are missing",
      keys.filter((key) => systemSetting(key) === undefined),
      [],
    );
    const { edition, units, labels } = readWorld();
    expect("Athletics and Dexterity have names", Boolean(labels.ath && labels.dex), true);
    return `${edition} rules, in ${units}.`;
  },

  Statuses() {
    const absent = (/** @type {string} */ id) => !CONFIG.statusEffects.some((status) => status.id === id);
    expect("Statuses that are missing", ["dead", "frightened", "blinded", "dazed"].filter(absent), []);
  },

  "Normal speed"() {
    const halving = changesData([{ key: "system.attributes.movement.walk", type: "multiply", value: "0.5" }]);
    /** @type {Dnd5e.Actor} */
    const unsaved = new /** @type {any} */ (CONFIG.Actor.documentClass)({
      name: "Self-test",
      type: "npc",
      system: { attributes: { movement: { walk: 30, fly: 60, units: "ft" } } },
      effects: [{ _id: foundry.utils.randomID(), name: "Slow", statuses: ["prone"], ...halving }],
    });
    expect("The speeds of a slowed, prone flier", speedsOf(unsaved), { walk: 15 });
    const normal = speedsWithout(unsaved, {
      status: () => true,
      change: (one) => !!speedChange(one, unsaved)?.lowers,
    });
    expect("Its normal speeds", normal, { walk: 30, fly: 60 });
  },

  // The reader turns a missing number into 0, which would hide a field that dnd5e has renamed.
  "Actors' data"() {
    const actors = creatures();
    for (const actor of actors) {
      for (const path of [...NUMBERS.both, ...(actor.type === "npc" ? NUMBERS.npc : NUMBERS.character)]) {
        expect(`${actor.name}'s ${path}`, typeof foundry.utils.getProperty(actor.system, path), "number");
      }
    }
    return actors.length ? `${actors.length} checked.` : { note: "There is no creature to read." };
  },

  "Tokens on this scene"() {
    const players = game.users.filter((user) => !user.isGM);
    return judge(
      tokensInView().map((token) =>
        readCreature({ key: token.uuid, name: token.name, actor: asActor(token.actor), token }, players),
      ),
    );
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
