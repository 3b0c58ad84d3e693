import { effectData } from "../../systems/dnd5e/index.mjs";
import { baseOf, findActor } from "../actors.mjs";
import { anyEffect, deleteEffects } from "../effects.mjs";
import { MODULE_ID } from "../id.mjs";
import { appliedIf, GONE, writeOnce } from "./outcomes.mjs";

/** @import { AddDead, ClearEffects, TagActor } from "../../../../schemas/outgoing" */

/** @param {{actor: string, receipt: string}} command */
const hasEffect = ({ actor, receipt }) =>
  findActor(actor)?.effects.some((effect) => effect.flags[MODULE_ID]?.receipt === receipt);

/** @param {AddDead} command @returns {Promise<Fof.Outcome>} */
export async function addDead(command) {
  /** @type {Dnd5e.Source} */
  const data = (await CONFIG.ActiveEffect.documentClass.fromStatusEffect("dead")).toObject();
  data.flags = { ...data.flags, core: { overlay: true }, [MODULE_ID]: { receipt: command.receipt } };

  const actor = findActor(command.actor);
  if (!actor) return GONE;
  if (hasEffect(command)) return { status: "already" };
  if (actor.statuses.has("dead")) return { status: "stale" };
  // The status's own id lets the token's HUD take it off again, unless a disabled effect holds that id.
  await actor.createEmbeddedDocuments("ActiveEffect", [data], { keepId: !actor.effects.has(data._id) });
  return appliedIf(hasEffect(command));
}

/** @param {Parameters<typeof effectData>[0]} command */
export function addEffect(command) {
  const actor = findActor(command.actor);
  if (!actor) return GONE;
  return writeOnce(
    () => findActor(command.actor)?.effects.has(command.id),
    () => actor.createEmbeddedDocuments("ActiveEffect", [effectData(command)], { keepId: true }),
  );
}

/** @param {ClearEffects} command */
export function clearEffects({ receipt }) {
  const test = (/** @type {Fof.Flags} */ flags) => flags.receipt === receipt;
  const isDone = () => !anyEffect(test);
  return writeOnce(isDone, () => deleteEffects(test));
}

/** @param {TagActor} command */
export function tagActor({ actor: uuid, tag, value }) {
  const actor = findActor(uuid);
  if (!actor) return GONE;
  const isDone = () => (baseOf(actor).flags[MODULE_ID]?.[tag] === true) === value;
  return writeOnce(isDone, () => baseOf(actor).update({ [`flags.${MODULE_ID}.${tag}`]: value }));
}
