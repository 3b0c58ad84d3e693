// dnd5e's own use of a spell, a feature or an item that we have already charged for.
import { isV14 } from "../../../foundry/generation.mjs";
import { withHooks } from "../../../foundry/hooks.mjs";
import { MODULE_ID } from "../../../foundry/id.mjs";
import { isAtLeast } from "../version.mjs";
import { activitiesOf } from "./ways.mjs";

/** @import { UseFeature } from "../../../../../schemas/outgoing" */

const RECEIPT = `flags.${MODULE_ID}.receipt`;

/**
 * A feature's id begins with its item's, which its activity's follows if it has one.
 * @param {Dnd5e.Actor} actor
 * @param {string} feature
 */
export const itemOf = (actor, feature) => actor.items.get(feature.split(".")[0]);

/** @param {Dnd5e.Item} item @param {string} feature */
function activityOf(item, feature) {
  const usable = activitiesOf(item);
  const [, id] = feature.split(".");
  return usable.find((each) => each.id === id) ?? usable.find(({ type }) => type !== "attack") ?? usable[0];
}

/** @param {Dnd5e.Item} item @param {number | null} level */
function usageOf(item, level) {
  return {
    // `consume: false` would do for dnd5e, but the spell points module writes into this object.
    consume: { action: false, resources: false, spellSlot: false },
    cause: { resources: false },
    // This runs in a GM's tab, whoever clicked. The card has buttons for a template, a summons and each roll.
    create: { measuredTemplate: false, summons: false },
    subsequentActions: false,
    // With Shift held, dnd5e does not ask which activity of a wand's spell is meant.
    event: { shiftKey: true },
    ...(item.type === "spell" && level ? { spell: { slot: `spell${level}` } } : {}),
  };
}

/** @param {UseFeature} command */
function cardOf({ secret, receipt }) {
  const mode = secret ? "gm" : "public";
  // dnd5e would list whatever this GM happens to have targeted, hidden tokens included.
  const noTargets = isAtLeast("6") ? { "system.targets": [] } : { "flags.dnd5e.targets": [] };
  return {
    hasConsumption: false,
    rollMode: isV14() ? mode : `${mode}roll`,
    data: foundry.utils.expandObject({ ...noTargets, [RECEIPT]: receipt }),
  };
}

/**
 * Resolves once the card is posted, or dnd5e has declined. It does not wait for what follows the card, since
 * Polymorph and midi-qol go on to ask questions.
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} item
 * @param {UseFeature} command
 */
export async function useUncharged(actor, item, command) {
  const { feature, level, receipt } = command;
  const activity = activityOf(item, feature);
  const card = cardOf(command);
  const use = () =>
    activity ? activity.use(usageOf(item, level), { configure: false }, card) : item.displayCard(card);
  const posted = Promise.withResolvers();
  await withHooks(
    {
      "dnd5e.preBeginConcentrating"(caster, _item, effect) {
        if (caster.uuid === actor.uuid) foundry.utils.setProperty(effect, RECEIPT, receipt);
      },
      createChatMessage({ flags }) {
        if (flags[MODULE_ID]?.receipt === receipt) posted.resolve(undefined);
      },
    },
    () => Promise.race([posted.promise, use()]),
  );
}
