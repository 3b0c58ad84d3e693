// The ways to cast a spell that is on an actor's sheet.
import { natureOf } from "./nature.mjs";
import { isReady, isRitualOnly, usesSlots } from "./preparation.mjs";
import { activitiesOf, distinct, isFree, ownCosts, spellLevel, wayOf } from "./ways.mjs";

/** @import { Cost, Feature } from "../../../../../schemas/incoming" */

/** @param {Dnd5e.Item} spell @param {Cost} cost */
const isOwnUse = ({ id }, { pool }) => pool === `uses:${id}` || pool.startsWith(`activity:${id}.`);

/**
 * A spell's own uses are free castings. If an activity names both those and a slot, dnd5e leaves it to the
 * player to untick one in its dialog.
 * @param {Dnd5e.Item} spell
 * @param {Feature} way
 * @returns {Feature[]}
 */
function useOrSlot(spell, way) {
  const { costs = [] } = way;
  const others = costs.filter((cost) => !isOwnUse(spell, cost));
  if (!way.needs_slot || others.length === costs.length) return [way];
  return [
    { ...way, id: `${way.id}.free`, name: spell.name, needs_slot: false },
    { ...way, costs: others },
  ];
}

/**
 * ddb-importer lists an item's spell apart, as "Dimension Door (Cape of the Mountebank)", and leaves the
 * charges on the item.
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} spell
 */
const grantorOf = (actor, spell) =>
  actor.items.find((item) => item.type !== "spell" && spell.name.endsWith(`(${item.name})`));

/**
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} spell
 * @returns {Feature[]}
 */
export function spellWays(actor, spell) {
  // The copy that a `cast` activity keeps is listed with that activity.
  if (spell.flags.dnd5e?.cachedFor || isRitualOnly(spell)) return [];
  const slots = usesSlots(spell);
  // An activity that costs nothing is a later step of the spell, not a free casting.
  const paid = activitiesOf(spell)
    .flatMap((activity) => {
      const needsSlot = slots && activity.type !== "forward" && activity.consumption.spellSlot;
      return useOrSlot(spell, { ...wayOf(actor, spell, activity), needs_slot: needsSlot });
    })
    .filter((way) => !isFree(way));
  const payer = slots || spell.system.uses?.max ? spell : (grantorOf(actor, spell) ?? spell);
  const costs = ownCosts(actor, payer);
  const usual = {
    id: spell.id,
    name: spell.name,
    ...natureOf(actor, spell),
    needs_slot: slots,
    costs,
    // An item's spells are seldom free, so a limit that the importer has lost is left to the owner.
    by_hand: payer !== spell && !costs.length && spell.system.level > 0,
  };
  const ways = distinct(spell, paid.length ? paid : useOrSlot(spell, usual));
  // A free casting from a feat or a species needs no preparing.
  const today = isReady(actor, spell) ? ways : ways.filter((way) => !way.needs_slot && way.costs?.length);
  return today.map((way) => ({ ...way, spell_level: spellLevel(spell.system.level) }));
}
