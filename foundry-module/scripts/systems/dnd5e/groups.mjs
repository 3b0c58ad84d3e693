// Actors that stand for other actors: a party, and an encounter.
import { natural } from "../../foundry/bounds.mjs";
import { systemSetting } from "./settings.mjs";

/** @typedef {{uuid: string, count: number}} Member */

/** @returns {Dnd5e.Actor | null} */
export const primaryParty = () =>
  /** @type {{actor?: Dnd5e.Actor | null} | null | undefined} */ (systemSetting("primaryParty"))?.actor ??
  null;

/** Halfway between its lowest and highest result, so that no die is rolled. @param {string} formula */
async function middleOf(formula) {
  try {
    const ends = [{ minimize: true }, { maximize: true }];
    const [low, high] = await Promise.all(
      ends.map((end) => new Roll(formula).evaluate({ ...end, allowInteractive: false })),
    );
    return Math.max(1, natural(Math.ceil((low.total + high.total) / 2)));
  } catch {
    return 1;
  }
}

/** @param {{value: number | null, formula?: string}} [quantity] */
async function countOf(quantity) {
  if (typeof quantity?.value === "number") return natural(quantity.value);
  return quantity?.formula ? middleOf(quantity.formula) : 1;
}

/**
 * A group lists actors. From dnd5e 5.1 an encounter is a type of its own, and lists UUIDs. dnd5e's own
 * `getPlaceableMembers` will not do, since it imports a compendium's actors into the world.
 * @param {Dnd5e.Actor} actor
 * @returns {Promise<Member[] | null>} Null unless it is a group or an encounter.
 */
export async function membersOf({ type, system }) {
  if (type !== "group" && type !== "encounter") return null;
  /** @type {Dnd5e.Source[]} */
  const listed = /** @type {Dnd5e.Source} */ (system).members ?? [];
  const members = await Promise.all(
    listed.map(async (member) => ({
      uuid: member.uuid ?? member.actor?.uuid,
      count: await countOf(member.quantity),
    })),
  );
  return members.filter(({ uuid, count }) => uuid && count);
}
