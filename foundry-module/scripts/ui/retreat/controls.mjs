// The controls through which the GM overrides a fact. Each is marked when it is overridden, and can be reset.
import { number, withPoint } from "../../language/formats.mjs";
import { say, word } from "../../language/words.mjs";

/** @import { Set as SetAction } from "../../../../schemas/incoming" */
/** @import { CreatureView, ForceView, GroupView, ModifierView, Setup } from "../../../../schemas/outgoing" */

const WAYS = /** @type {const} */ (["walk", "fly", "swim", "climb", "burrow"]);
const SIDES = ["party", "foes", "third"];
const PLACES = ["enclosed", "underwater"];
const SIZES = ["tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"];

/** @param {string} prefix @param {readonly string[]} values */
const worded = (prefix, values) => values.map((key) => ({ key, name: say(`${prefix}.${key}`) }));

/**
 * @param {{on: SetAction["on"], target: string, overridden: string[]}} owner
 * @param {string} field
 * @param {string | number | boolean} value
 * @param {{options?: {key: string, name: string}[], label?: string, kind?: string}} [more]
 */
function control({ on, target, overridden }, field, value, { options, label, kind } = {}) {
  return {
    on,
    target,
    field,
    value: typeof value === "number" ? number(value, { useGrouping: false }) : value,
    kind:
      kind ??
      (options ? "select" : ({ boolean: "checkbox", number: "number" }[String(typeof value)] ?? "text")),
    options: options?.map((option) => ({ ...option, selected: option.key === value })),
    label: label ?? say(`fact.${field}`),
    overridden: overridden.includes(field),
    draft: `${on} ${target} ${field}`,
  };
}

/**
 * A creature may ride one of its own Force or one nearby. Its present mount is always listed.
 * @param {CreatureView} rider
 * @param {Setup} setup
 */
function mountsFor(rider, { forces, nearby }) {
  const fighting = forces.flatMap(({ creatures }) =>
    creatures.filter((each) => each !== rider && (creatures.includes(rider) || each.key === rider.rides)),
  );
  return [
    { key: "", name: say("fact.on_foot") },
    ...[...nearby, ...fighting].map(({ key, name }) => ({ key, name })),
  ];
}

/** @param {CreatureView} creature @param {Setup} setup */
export function creatureControls(creature, setup) {
  const { units } = setup;
  const owner = {
    on: /** @type {const} */ ("creature"),
    target: creature.key,
    overridden: creature.overridden,
  };
  /** @param {"counted" | "level" | "legendary_resistances" | "legendary_actions" | "frightened" | "inhibited" | "impeded" | "colossal" | "monstrous"} field */
  const plain = (field) => control(owner, field, creature[field]);
  return [
    ...(creature.count === null ? [] : [control(owner, "count", creature.count)]),
    control(owner, "size", creature.size, { options: worded("size", SIZES) }),
    control(owner, "moving", creature.moving, { options: worded("way", WAYS) }),
    control(owner, "speed", creature.speed, { label: say("fact.speed", { units }) }),
    control(owner, "rides", creature.rides ?? "", { options: mountsFor(creature, setup) }),
    plain("level"),
    control(owner, "cr", { 0.125: "1/8", 0.25: "1/4", 0.5: "1/2" }[creature.cr] ?? creature.cr, {
      kind: "fraction",
    }),
    plain("legendary_resistances"),
    .../** @type {const} */ (["counted", "frightened", "inhibited", "impeded", "legendary_actions"]).map(
      plain,
    ),
    .../** @type {const} */ (["colossal", "monstrous"]).map(plain),
  ];
}

/** @param {ForceView} force */
const ownerOf = ({ id, overridden }) => ({ on: /** @type {const} */ ("force"), target: id, overridden });

/** @param {ForceView} force @param {ForceView} fleeing */
export const opposesControl = (force, fleeing) =>
  control({ ...ownerOf(force), target: `${force.id}>${fleeing.id}` }, "opposes", force.opposes, {
    label: say("ui.opposes", { force: fleeing.name }),
  });

/** @param {ForceView} force */
export const forceControls = (force) => ({
  ways: worded("way", WAYS).map((way) => ({ ...way, used: force.using.some((each) => each === way.key) })),
  waysOverridden: force.overridden.includes("using"),
  controls: [
    // A name that was typed goes back into its field as it is, without the marks that isolate it.
    control(ownerOf(force), "name", typeof force.name === "string" ? force.name : word(force.name)),
    control(ownerOf(force), "side", force.side, { options: worded("side", SIDES) }),
    control(ownerOf(force), "attempts", force.attempts),
    control(ownerOf(force), "criticals", force.criticals),
    control(ownerOf(force), "open", force.open),
  ],
});

/** @param {ForceView} force */
export const adjustmentControls = (force) => [
  control(ownerOf(force), "adjustment", force.adjustment),
  control(ownerOf(force), "adjustment_label", force.adjustment_label),
];

/** @param {ForceView} force @param {Omit<ModifierView, "label">} modifier @param {string} label */
export const modifierControl = (force, { name, value, overridden }, label) =>
  control({ ...ownerOf(force), overridden: overridden ? [name] : [] }, name, value, { label });

/** @param {Setup} setup */
export function retreatControls(setup) {
  const overridden = [
    ...setup.overridden,
    setup.place,
    ...(setup.difficult_terrain ? ["difficult_terrain"] : []),
  ];
  const owner = { on: /** @type {const} */ ("retreat"), target: "", overridden };
  const carriers = [
    { key: "", name: say("down.left") },
    ...setup.bearers.map(({ key, name }) => ({ key, name: say("down.by", { name }) })),
  ];
  return {
    fleeing: control(owner, "fleeing", setup.fleeing, {
      options: setup.forces.map(({ id, name }) => ({ key: id, name: word(name) })),
    }),
    giver: setup.giver && control(owner, "giver", setup.giver, { options: setup.givers }),
    terrain: control(owner, "difficult_terrain", setup.difficult_terrain),
    places: PLACES.map((place) => control(owner, place, setup.place === place)),
    switches: setup.switches.map(({ name, on }) =>
      control({ ...owner, target: name }, "switch", on, { label: name }),
    ),
    roller: control(owner, "roller", setup.roller ?? "", {
      options: [{ key: "", name: say("fact.gm") }, ...setup.players],
    }),
    down: setup.down.map(({ key, name, carrier }) =>
      control({ on: "creature", target: key, overridden: [] }, "carrier", carrier ?? "", {
        options: carriers,
        label: name,
      }),
    ),
  };
}

/** @param {GroupView} group */
export const dcControl = (group) =>
  control({ on: "retreat", target: "", overridden: group.dc_overridden ? ["dc"] : [] }, "dc", group.dc);

/** A number as people type it: "+2", "−2", "7,5" or "1/4". Anything else goes as it is, to be refused with the cause. @param {string} text */
export function typedNumber(text) {
  const clean = withPoint(text.normalize("NFKC"))
    .trim()
    .replace("−", "-")
    .replace(/,(?=\d{1,2}$)/, ".");
  if (!clean) return null;
  const match = /^([+-]?\d*\.?\d+)(?:\s*\/\s*([1-9]\d*))?$/.exec(clean);
  return match ? Number(match[1]) / Number(match[2] ?? 1) : text;
}
