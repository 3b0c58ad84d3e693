// Spell points in place of slots, as the module Advanced Magic keeps them (github.com/misthero/dnd5e-spellpoints).
import { natural } from "../../../foundry/bounds.mjs";
import { isSwitchedOff, settingOf } from "../../../foundry/other-modules.mjs";
import { evaluate } from "../formulas.mjs";

const MODULE = "dnd5e-spellpoints";
// The module's own defaults, by the level of the slot.
const USUAL_PRICES = [0, 2, 3, 5, 6, 7, 9, 10, 11, 13];

const settings = () => /** @type {Dnd5e.Source | undefined} */ (settingOf(MODULE, "settings"));

/**
 * The item whose uses are the actor's spell points.
 * @param {Dnd5e.Actor} actor
 */
export function spellPointsItem(actor) {
  if (isSwitchedOff(MODULE)) return undefined;
  const named = actor.items.get(actor.flags.dnd5espellpoints?.item);
  const label = settings()?.spResource;
  if (named || !label) return named;
  return actor.items.find(({ type, system }) => type === "feat" && system.source?.custom === label);
}

/**
 * What a spell of this level costs. The item can override the world's prices.
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 * @param {number} level
 */
export function spellPointsPrice(actor, item, level) {
  const { override, config } = item.flags.spellpoints ?? {};
  const own = override ? config?.spellPointsCosts?.[level] : undefined;
  return natural(evaluate(own ?? settings()?.spellPointsCosts?.[level] ?? USUAL_PRICES[level], actor));
}
