// The Forces, as the Retreat window sets them face to face.
import { say, word } from "../../language/words.mjs";
import { modifierChip } from "../chips.mjs";
import {
  adjustmentControls,
  creatureControls,
  forceControls,
  modifierControl,
  opposesControl,
} from "./controls.mjs";
import { rosterContext, tagsOf } from "./roster.mjs";

/** @import { ContestView, ForceView, Setup } from "../../../../schemas/outgoing" */
/** @import { Marks } from "./marks.mjs" */

const SIDE_ICONS = { party: "shield", foes: "skull", third: "circle-half-stroke" };

/** This Force's side of each pairing that it is in. @param {ForceView} force @param {ContestView | null} contest @param {Marks} marks */
function sidesOf(force, contest, marks) {
  const own = (contest?.pairings ?? []).flatMap(({ flight, fight }) =>
    [flight, fight].filter((side) => side.force === force.id).map((side) => ({ side, fight })),
  );
  return own.map(({ side, fight }) => {
    const drawer = `${force.id} ${fight.force}`;
    const all = side.modifiers.map((modifier) => {
      const id = `modifier ${drawer} ${modifier.name}`;
      return { ...modifier, drawer: id, open: marks.drawer === id };
    });
    const counting = all.filter(({ value, overridden }) => value || overridden);
    return {
      key: fight.force,
      total: side.total,
      against: own.length > 1 && fight.name,
      chips: counting.map(modifierChip),
      zeros: all.filter((each) => !counting.includes(each) && each.name !== "adjustment"),
      opened: all.find(({ open }) => open),
      add: { drawer: `add ${drawer}`, open: marks.drawer === `add ${drawer}` },
    };
  });
}

/** @param {ForceView} force @param {ReturnType<typeof sidesOf>} sides */
function modifierDrawer(force, sides) {
  const adding = sides.find(({ add }) => add.open);
  if (adding) {
    const zeros = adding.zeros.map((each) => ({
      ...each,
      control: modifierControl(force, each, word(each.label)),
    }));
    const name = say("ui.add_modifier", { force: force.name });
    return { id: adding.add.drawer, name, controls: adjustmentControls(force), zeros };
  }
  const modifier = sides.find(({ opened }) => opened)?.opened;
  if (!modifier) return null;
  const controls =
    modifier.name === "adjustment"
      ? adjustmentControls(force)
      : [modifierControl(force, modifier, say("fact.modifier"))];
  return { id: modifier.drawer, name: modifier.label, modifier, controls };
}

/** @param {ForceView} force @param {Setup} setup @param {boolean} isContest @param {Marks} marks */
function creatureDrawer(force, setup, isContest, marks) {
  const creature = force.creatures.find(({ key }) => marks.drawer === `creature ${key}`);
  if (!creature) return null;
  const { key, name, counted, moving, speed } = creature;
  const flees = force.id === setup.fleeing;
  return {
    id: marks.drawer,
    name,
    creature,
    tags: [say("ui.pace", { way: say(`way.${moving}`), speed, units: setup.units })].concat(
      tagsOf(creature).map(({ text }) => text),
    ),
    controls: creatureControls(creature, setup),
    keys: JSON.stringify([key]),
    mayStay: isContest && flees && counted,
    mayContribute: isContest && counted && (flees || force.opposes) && !creature.contributes,
  };
}

/** @param {ForceView} force @param {Setup} setup @param {Marks} marks */
function forceDrawer(force, setup, marks) {
  if (marks.drawer !== `force ${force.id}`) return null;
  const merges = force.rout ? [] : setup.forces.filter((other) => other !== force && !other.rout);
  return { id: marks.drawer, name: say("ui.adjust", { force: force.name }), ...forceControls(force), merges };
}

/** @param {ForceView} force @param {string[]} keys @param {boolean} takesStayers */
function tickedContext(force, keys, takesStayers) {
  const [ticked, others] = [true, false].map((wanted) =>
    force.creatures.filter(({ key, counted }) => counted && keys.includes(key) === wanted),
  );
  return {
    count: keys.length,
    keys: JSON.stringify(keys),
    mayStay: takesStayers && ticked.length > 0,
    allStay: ticked.every(({ stays }) => stays),
    mayBeCovered: !force.rout && ticked.length > 0 && others.length > 0,
  };
}

/** @param {Setup} setup @param {ContestView | null} contest @param {boolean} isContest @param {Marks} marks */
export function forcesContext(setup, contest, isContest, marks) {
  const fleeing = setup.forces.find(({ id }) => id === setup.fleeing);
  return setup.forces.map((force) => {
    const flees = force === fleeing;
    const ticked = marks.tickedIn(force);
    const sides = sidesOf(force, contest, marks);
    return {
      ...force,
      name: word(force.name),
      flees,
      role: say(flees ? "ui.flees" : force.opposes ? "ui.pursues" : "ui.watches"),
      icon: SIDE_ICONS[force.side],
      total: sides.length === 1 && { value: sides[0].total },
      sides,
      roster: rosterContext(force, marks),
      others: setup.forces.filter((other) => other !== force && !other.rout),
      opposesControl: !flees && fleeing && opposesControl(force, fleeing),
      ticked: ticked.length > 0 && tickedContext(force, ticked, isContest && flees),
      routs: ticked.length > 0 && ticked.length < force.creatures.length,
      adjusting: marks.drawer === `force ${force.id}`,
      creatureDrawer: creatureDrawer(force, setup, isContest, marks),
      modifierDrawer: modifierDrawer(force, sides),
      forceDrawer: forceDrawer(force, setup, marks),
    };
  });
}
