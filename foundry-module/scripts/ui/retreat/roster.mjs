// A Force's creatures as portraits, with alike ones in a stack.
import { portraitOf } from "../../foundry/tokens.mjs";
import { say, word } from "../../language/words.mjs";

/** @import { CreatureView, ForceView } from "../../../../schemas/outgoing" */
/** @import { Marks } from "./marks.mjs" */

/** The facts that show on a portrait, and their icons. */
const BADGES = /** @type {const} */ ([
  ["stays", "shield-halved"],
  ["contributes", "wand-sparkles"],
  ["frightened", "ghost"],
  ["inhibited", "link"],
  ["impeded", "mountain"],
  ["monstrous", "dragon"],
]);
const BADGES_SHOWN = 3;

/** @param {CreatureView["notes"][number]} note */
const iconOf = ({ key }) => (key === "tag.rides" ? "horse" : "exclamation");

/** @param {CreatureView} creature @returns {{text: string, icon?: string}[]} */
export function tagsOf(creature) {
  const { size, notes, counted, overridden } = creature;
  return [
    ...(["small", "medium"].includes(size) ? [] : [{ text: say(`size.${size}`) }]),
    ...notes.map((note) => ({ text: word(note), icon: counted ? iconOf(note) : undefined })),
    ...BADGES.flatMap(([fact, icon]) =>
      counted && creature[fact] ? [{ text: say(`tag.${fact}`), icon }] : [],
    ),
    ...(overridden.length ? [{ text: say("tag.overridden"), icon: "pen" }] : []),
  ];
}

/** @param {CreatureView[]} creatures @param {string} name @param {string} drawer @param {Marks} marks */
function tile(creatures, name, drawer, marks) {
  const counted = creatures.filter((each) => each.counted);
  const all = (counted.length ? counted : creatures).flatMap(tagsOf);
  const tags = [...new Map(all.map((tag) => [tag.text, tag])).values()];
  const heads = counted.reduce((sum, { count }) => sum + (count ?? 1), 0);
  const ticked = marks.tickedIn({ creatures }).length;
  const description = word(tags.map(({ text }) => text));
  return {
    name,
    drawer,
    open: marks.drawer === drawer,
    portrait: portraitOf(creatures[0]),
    initial: name.match(/[\p{L}\p{N}\p{So}]\p{M}*/u)?.[0] ?? "",
    heads: (heads > 1 || creatures.length > 1) && say("ui.times", { count: heads }),
    counted: counted.length > 0,
    badges: tags.filter(({ icon }) => icon).slice(0, BADGES_SHOWN),
    description,
    ticked: ticked === creatures.length,
    partlyTicked: ticked > 0 && ticked < creatures.length,
    keys: JSON.stringify(creatures.map(({ key }) => key)),
    tokens: JSON.stringify(creatures.map(({ token }) => token)),
  };
}

/** @param {CreatureView} creature @param {Marks} marks */
const creatureTile = (creature, marks) => ({
  ...tile([creature], creature.name, `creature ${creature.key}`, marks),
  key: creature.key,
  // A click removes the override if there is one, and otherwise sets the opposite of what was detected.
  toggled: creature.overridden.includes("counted") ? "null" : String(!creature.counted),
});

/** @param {CreatureView[]} creatures */
const stackName = (creatures) => word([...new Set(creatures.map((each) => each.stack_name))]);

/** @param {ForceView} force @param {Marks} marks */
export function rosterContext(force, marks) {
  return [...Map.groupBy(force.creatures, ({ kind }) => kind)].map(([kind, creatures]) => {
    if (creatures.length === 1) return creatureTile(creatures[0], marks);
    const stack = tile(creatures, stackName(creatures), `stack ${force.id} ${kind}`, marks);
    const unfolded = stack.open || creatures.some(({ key }) => marks.drawer === `creature ${key}`);
    return {
      ...stack,
      stacked: true,
      members: unfolded && creatures.map((creature) => creatureTile(creature, marks)),
      key: stack.drawer,
      splits: creatures.length < force.creatures.length,
    };
  });
}
