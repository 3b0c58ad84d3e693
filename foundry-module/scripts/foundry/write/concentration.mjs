// Ending the concentration that a contribution breaks, and putting it back.
import { displacedConcentration, savedConcentration } from "../../systems/dnd5e/index.mjs";
import { findActor } from "../actors.mjs";
import { appliedIf, GONE, writeOnce } from "./outcomes.mjs";

/** @import { EndConcentration, ReadConcentration, ResumeConcentration } from "../../../../schemas/outgoing" */

/** @param {ReadConcentration} command @returns {Fof.Outcome} */
export function readConcentration({ actor: uuid }) {
  const actor = findActor(uuid);
  return actor ? { status: "applied", concentration: savedConcentration(actor) } : GONE;
}

/** @param {EndConcentration} command */
export function endConcentration({ actor: uuid, concentration: { id } }) {
  const actor = findActor(uuid);
  const isDone = () => !findActor(uuid)?.effects.has(id);
  return actor ? writeOnce(isDone, () => actor.endConcentration(id)) : GONE;
}

/**
 * Each effect keeps its id, so a second delivery finishes a first that was cut short.
 * @param {ResumeConcentration} command
 * @returns {Promise<Fof.Outcome>}
 */
export async function resumeConcentration({ actor: uuid, concentration: { id, effects } }) {
  const actor = findActor(uuid);
  if (!actor) return GONE;
  if (!actor.effects.has(id) && displacedConcentration(actor)) return { status: "stale" };
  const saved = effects.map(({ actor: holder, source }) => ({ holder, source: JSON.parse(source) }));
  const missing = () =>
    saved.filter(({ holder, source }) => findActor(holder)?.effects.has(source._id) === false);
  if (!missing().length && actor.effects.has(id)) return { status: "already" };
  for (const { holder, source } of missing())
    await findActor(holder)?.createEmbeddedDocuments("ActiveEffect", [source], { keepId: true });
  return appliedIf(!missing().length && findActor(uuid)?.effects.has(id));
}
