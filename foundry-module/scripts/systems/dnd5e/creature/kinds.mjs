// What sort of creature an actor is, beyond its numbers.
import { goesBy, sourceOf } from "../identity.mjs";

/**
 * dnd5e has no field for a mount. These are those of the SRD's table "Mounts and Other Animals", with their ids
 * in dnd5e's two packs, which outlast a translation or a new name.
 */
const MOUNTS = {
  camel: ["FQMFuzzSh73d0Nrd", "mmCamel000000000"],
  "draft horse": ["Bupo3E9X5Ptx6XeT", "mmDraftHorse0000"],
  elephant: ["jLPhaBnMtAbB5dp1", "mmElephant000000"],
  mastiff: ["YTpL2c3NO4sOn2UA", "mmMastiff0000000"],
  mule: ["Vk7uHVkJ5b26gaTh", "mmMule0000000000"],
  pony: ["PHO4J98zK2p4KNyc", "mmPony0000000000"],
  "riding horse": ["rz8UTUnFT87BsAFR", "mmRidingHorse000"],
  warhorse: ["T1xZTDCGuvMBSq8d", "mmWarhorse000000"],
};
const MOUNT_IDS = new Set(Object.values(MOUNTS).flat());

/** @param {Dnd5e.Actor} actor */
export const isMount = (actor) =>
  MOUNT_IDS.has(sourceOf(actor).split(".").at(-1) ?? "") || goesBy(actor, Object.keys(MOUNTS));

/**
 * Asks the stored data, since building an unlinked token's actor is slow.
 * @param {Dnd5e.Source} token
 * @param {Dnd5e.Actor} base
 */
export const isSummoned = (token, base) =>
  Boolean(token._source.delta?.flags?.dnd5e?.summon ?? base.flags.dnd5e?.summon);

/**
 * Whether it is one of many: an NPC that is neither marked as important nor in another's shape.
 * @param {Dnd5e.Actor} actor
 */
export const isStock = ({ type, flags, _source }) =>
  type === "npc" && !_source.system.traits?.important && !flags.dnd5e?.isPolymorphed;
