// Where each house rule sits on its page. The values, their ranges and their defaults come from Python.

/**
 * @typedef {{name: string, label: string, kind?: "text" | "condition", choices?: string[], words?: string}} Field
 *   `name` is its path, or its key in a row. `words` starts its choices' keys, where that is not `label`.
 * @typedef {{name: string, add: string, columns: Field[], blank: Record<string, unknown>}} List
 * @typedef {{id: string, fields?: Field[], list?: List}} Section
 */

/** @param {string} name @param {Partial<Field>} [more] @returns {Field} */
const field = (name, more) => ({ name, label: `rules.field.${name}`, ...more });
/** @param {string} rule @param {string[]} names */
const parts = (rule, names) => names.map((name) => field(`${rule}.${name}`));
/** @param {string} name @param {Partial<Field>} [more] @returns {Field} */
const column = (name, more) => ({ name, label: `rules.column.${name}`, ...more });
/** @param {string} name @param {string[]} columns @returns {List} */
const steps = (name, columns) => ({
  name,
  add: "rules.add.step",
  columns: columns.map((each) => column(each)),
  blank: Object.fromEntries(columns.map((each) => [each, ""])),
});

const SIZES = ["tiny", "small", "medium", "large", "huge", "gargantuan"];
const HOWS = ["hinders", "blocks", "hides", "frightens", "teleports", "speeds", "distracts", "wards", "none"];

/** @type {Section[]} */
export const SECTIONS = [
  {
    id: "criticals",
    fields: [
      field("critical", {
        label: "setting.critical.name",
        words: "setting.critical",
        choices: ["margin", "natural_20", "either"],
      }),
      field("critical_margin", { label: "setting.criticalMargin.name" }),
      field("barred_after"),
    ],
  },
  {
    id: "share",
    fields: [
      ...parts("share", ["some", "half", "all"]),
      ...parts("colossal_factors", ["affected", "unaffected"]),
    ],
  },
  {
    id: "outnumbered",
    list: steps("outnumbered", ["ratio", "modifier"]),
    fields: parts("fleeing_colossal", ["healthy", "healthy_above", "resisting"]),
  },
  { id: "sizes", fields: SIZES.map((size) => field(`size_weights.${size}`, { label: `size.${size}` })) },
  {
    id: "speed",
    list: steps("speed", ["lead", "modifier"]),
    fields: parts("speed_multipliers", ["legendary", "monstrous"]),
  },
  {
    id: "giving",
    fields: [...parts("sacrifice", ["per_level", "per_cr"]), field("special_per_spell_level")],
  },
  { id: "cost", list: steps("hit_dice", ["margin", "dice"]) },
  {
    id: "group_check",
    fields: [
      field("group_threshold", {
        label: "setting.groupThreshold.name",
        words: "setting.groupThreshold",
        choices: ["half", "more_than_half"],
      }),
      ...parts("group_dc", ["slower", "equal", "faster", "much_faster"]),
      field("much_faster_ratio"),
    ],
  },
  { id: "morale", fields: parts("morale", ["dc", "badly_hurt"]) },
  {
    id: "modifiers",
    list: {
      name: "house_modifiers",
      add: "rules.add.modifier",
      columns: [
        column("name", { kind: "text" }),
        column("value", { label: "rules.column.modifier" }),
        column("applies_to", { words: "rules.applies_to", choices: ["both", "fleeing", "pursuers"] }),
        column("condition", { kind: "condition" }),
        column("heads", { words: "rules.heads", choices: ["any", "half", "all", "each"] }),
      ],
      blank: { name: "", value: "", applies_to: "both", condition: null, heads: "any" },
    },
  },
  {
    id: "helps",
    list: {
      name: "helps",
      add: "rules.add.help",
      columns: [
        column("name", { kind: "text", label: "rules.column.feature" }),
        column("how", { words: "rules.how", choices: HOWS }),
        column("bonus", { label: "field.bonus" }),
      ],
      blank: { name: "", how: HOWS[0], bonus: 1 },
    },
  },
];

/** Whether a row has no use for this column. @param {string} name @param {Record<string, unknown>} row */
export const isIdle = (name, row) =>
  (name === "heads" && !row.condition) || (name === "bonus" && row.how === "none");
