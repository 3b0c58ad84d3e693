import { capturedData, defenceData, injuryData } from "../../systems/dnd5e/index.mjs";
import { baseOf, findActor } from "../actors.mjs";
import { anyEffect, deleteEffects } from "../effects.mjs";
import { MODULE_ID } from "../id.mjs";
import { appliedIf, GONE } from "./outcomes.mjs";

/** @import { AddCaptured, AddDead, AddDefence, AddInjury, ClearEffects, TagActor } from "../../../../schemas/outgoing" */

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

/** @param {AddCaptured | AddDefence | AddInjury} command @param {Dnd5e.Source} data @returns {Promise<Fof.Outcome>} */
async function addEffect(command, data) {
  const actor = findActor(command.actor);
  if (!actor) return GONE;
  if (actor.effects.has(command.id)) return { status: "already" };
  await actor.createEmbeddedDocuments("ActiveEffect", [data], { keepId: true });
  return appliedIf(hasEffect(command));
}

/** @param {AddDefence} command */
export const addDefence = (command) => addEffect(command, defenceData(command.id, command.receipt));

/** @param {AddInjury} command */
export const addInjury = (command) => addEffect(command, injuryData(command));

/** @param {AddCaptured} command */
export const addCaptured = (command) => addEffect(command, capturedData(command));

/** @param {ClearEffects} command @returns {Promise<Fof.Outcome>} */
export async function clearEffects({ receipt }) {
  const test = (/** @type {Fof.Flags} */ flags) => flags.receipt === receipt;
  if (!anyEffect(test)) return { status: "already" };
  await deleteEffects(test);
  return appliedIf(!anyEffect(test));
}

/** @param {TagActor} command @returns {Promise<Fof.Outcome>} */
export async function tagActor({ actor: uuid, tag, value }) {
  const actor = findActor(uuid);
  if (!actor) return GONE;
  const base = baseOf(actor);
  const done = () => (base.flags[MODULE_ID]?.[tag] === true) === value;
  if (done()) return { status: "already" };
  await base.update({ [`flags.${MODULE_ID}.${tag}`]: value });
  return appliedIf(done());
}
