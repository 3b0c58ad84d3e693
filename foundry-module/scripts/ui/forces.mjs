// The Forces, as the Retreat window lists them.
import { say, word } from "../words.mjs";
import { creatureControls, forceControls } from "./controls.mjs";

/** @import { CreatureView, Setup } from "../../../schemas/outgoing" */
/** @typedef {{selected: Set<string>, unfolded: Set<string>}} Marks */

const TAGGED = /** @type {const} */ ([
  "frightened",
  "inhibited",
  "impeded",
  "monstrous",
  "stays",
  "contributes",
]);

/** @param {CreatureView} creature */
function tags(creature) {
  const facts = creature.counted
    ? TAGGED.filter((fact) => creature[fact]).map((fact) => say(`tag.${fact}`))
    : [];
  const size = ["small", "medium"].includes(creature.size) ? [] : [say(`size.${creature.size}`)];
  return [...size, ...creature.notes.map(word), ...facts];
}

/** @param {Setup} setup @param {boolean} contest @param {Marks} marks */
export function forcesContext(setup, contest, { selected, unfolded }) {
  return setup.forces.map((force) => {
    const flees = force.id === setup.fleeing;
    const picked = force.creatures.filter(({ key }) => selected.has(key));
    return {
      ...force,
      ...forceControls(force, setup),
      flees,
      others: setup.forces.filter((other) => other !== force),
      picked: picked.length,
      mayRout: picked.length < force.creatures.length,
      creatures: force.creatures.map((creature) => ({
        ...creature,
        units: setup.units,
        tags: tags(creature),
        selected: selected.has(creature.key),
        controls: unfolded.has(creature.key) && creatureControls(creature, setup),
        // One click takes an override back, or makes the opposite one.
        toggled: creature.overridden.includes("counted") ? "null" : String(!creature.counted),
        mayStay: contest && flees && creature.counted,
        mayContribute: contest && creature.counted && force.opposes && !creature.contributes,
      })),
    };
  });
}
