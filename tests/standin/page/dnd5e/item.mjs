// dnd5e module/documents/item.mjs, module/data/item and module/data/shared/uses-field.mjs
import { Collection } from "../core/collection.mjs";
import { simplify } from "../core/formula.mjs";
import { stern, sternClass } from "../core/stern.mjs";
import { mergeObject } from "../core/utils.mjs";
import { Item } from "../documents/actor.mjs";
import { capitalise, DND5E } from "./config.mjs";
import { rollAttack } from "./rolls.mjs";
import { displayCard, use } from "./usage.mjs";
import { since } from "./version.mjs";

const slug = (text) =>
  text
    .toLowerCase()
    .replace(/[^a-z0-9\s-]/g, "")
    .trim()
    .replace(/[\s-]+/g, "-");
const PHYSICAL = ["consumable", "container", "equipment", "tool", "weapon"];
const USABLE = ["consumable", "equipment", "facility", "feat", "spell", "tool", "weapon"];
// What some item types have and others lack, and so reads as undefined.
const OPTIONAL =
  `activation activities advancement attuned attunement canScale classIdentifier equipped hd identified
  identifier level levels linkedActivity magicAvailable method movement prepared properties quantity
  source sourceClass sourceItem spellcasting target type uses`.split(/\s+/);

// module/data/activity/{cast,forward}-data.mjs
const FIELDS_LACKED = { cast: ["effects"], forward: ["duration", "effects", "target"] };

function prepareUses(uses, rollData) {
  // A maximum that is blank or absent stays so, and what is unlimited has a value of 0.
  if (uses.max) uses.max = simplify(uses.max, rollData);
  uses.value = uses.max ? Math.max(0, Math.min(uses.max - uses.spent, uses.max)) : 0;
}

/** module/documents/activity/{mixin,cast,attack}.mjs and module/data/activity/base-activity.mjs */
class Activity {
  #item;

  constructor(source, item) {
    const defaults = {
      activation: { type: "action" },
      duration: { concentration: false, override: false },
      effects: [],
      target: { affects: {} },
      visibility: { level: {} },
      consumption: { targets: [], spellSlot: true },
      uses: { spent: 0, recovery: [] },
    };
    Object.assign(this, mergeObject(defaults, source));
    for (const field of FIELDS_LACKED[source.type] ?? []) this[field] = undefined;
    for (const target of this.consumption.targets) target.value ??= "1";
    Object.defineProperty(this, "_source", { value: source });
    this.name = source.name || capitalise(source.type === "utility" ? "use" : source.type);
    this.#item = item;
    if (this.type === "attack") this.rollAttack = (...args) => rollAttack(this, ...args);
  }

  get id() {
    return this._id;
  }
  get item() {
    return this.#item;
  }
  get actor() {
    return this.#item.actor;
  }
  get uuid() {
    return `${this.item.uuid}.Activity.${this.id}`;
  }
  get relativeUUID() {
    return `.Item.${this.item.id}.Activity.${this.id}`;
  }
  get isSpell() {
    return this.item.type === "spell";
  }
  get cachedSpell() {
    return this.actor?.items.find((item) => item.flags.dnd5e?.cachedFor === this.relativeUUID);
  }

  get isRider() {
    return Boolean(this.item.flags.dnd5e?.riders?.activity?.includes(this.id));
  }
  get canScale() {
    return Boolean(this.consumption.scaling?.allowed || this.item.system.canScale);
  }
  get requiresSpellSlot() {
    return this.isSpell && Boolean(this.actor?.system.spells) && this.canScale;
  }

  get relevantLevel() {
    const { identifier } = this.visibility;
    if (this.isSpell && this.item.system.level) return this.item.system.level;
    return (
      (identifier ? this.actor?.classes[identifier]?.system.levels : this.actor?.system.details.level) ?? 0
    );
  }

  get canUse() {
    const { attuned, identified, magicAvailable } = this.item.system;
    const { level, requireAttunement, requireIdentification, requireMagic } = this.visibility;
    const barred =
      (requireAttunement && !attuned) ||
      (requireIdentification && !identified) ||
      (requireMagic && magicAvailable === false);
    const inRange =
      this.relevantLevel >= (level.min ?? -Infinity) && this.relevantLevel <= (level.max ?? Infinity);
    return inRange && !barred && !this.isRider && !(since("6") && this.item.isHidden);
  }

  use(usage, dialog, message) {
    return use(this, usage, dialog, message);
  }

  getRollData() {
    return { ...this.item.getRollData(), activity: { ...this } };
  }

  prepareFinalData(rollData) {
    prepareUses(this.uses, rollData);
    // _setOverride, and module/data/item/spell.mjs
    if (this.isSpell && this.duration && !this.duration.override)
      this.duration.concentration = this.item.system.properties.has("concentration");
    // A pool may be named by its identifier or its compendium source instead of its id.
    for (const entry of this.consumption.targets.filter(
      ({ type, target }) => type === "itemUses" && target,
    )) {
      const names = (item) => [
        item.id,
        item.identifier,
        `${item.type}:${item.identifier}`, // module/documents/actor/actor.mjs, IdentifiedItemsMap
        item._stats.compendiumSource,
        item.flags.dnd5e?.sourceId,
      ];
      entry.target = this.actor.items.find((item) => names(item).includes(entry.target))?.id ?? entry.target;
    }
  }
}
sternClass(Activity, ["spell", "rollAttack"]);

class ActivityCollection extends Collection {
  getByType(type) {
    return this.filter((activity) => activity.type === type);
  }
}

/** module/data/item/spell.mjs: 5.3 turns `sourceClass` into `sourceItem`. Its shim of the old name is left out. */
function classOfSpell(system) {
  const { sourceClass, sourceItem } = system;
  delete system.sourceClass;
  return sourceClass || /^class:(.*)/.exec(sourceItem)?.[1] || "";
}

export class Item5e extends Item {
  _initialize() {
    super._initialize();
    const { system } = this;
    if ("properties" in system || this.type === "spell") system.properties = new Set(system.properties);
    if (USABLE.includes(this.type)) {
      system.uses = { spent: 0, recovery: [], ...system.uses };
      // module/data/fields/activities-field.mjs leaves out an activity that has no type.
      const typed = Object.entries(system.activities ?? {}).filter(([, source]) => source.type);
      const activities = typed.map(([id, source]) => [id, new Activity(source, this)]);
      system.activities = new ActivityCollection(activities);
    }
    if (this.type === "spell")
      Object.defineProperty(system, "linkedActivity", { get: () => this.#linkedActivity });
    if (this.type === "spell")
      system.canScale = system.level > 0 && Boolean(DND5E.spellcasting?.[system.method]?.slots);
    if (this.type === "spell" && since("5.3")) system.classIdentifier = classOfSpell(system);
    if (PHYSICAL.includes(this.type)) {
      Object.assign(system, { quantity: 1, identified: true, properties: new Set(), ...system });
      system.magicAvailable =
        system.properties.has("mgc") && Boolean(system.attuned || system.attunement !== "required");
    }
    if (this.type === "class") {
      const hd = { denomination: "d6", spent: 0, ...system.hd };
      const levels = system.levels ?? 1;
      Object.assign(system, { levels, advancement: system.advancement ?? {} });
      system.hd = { ...hd, max: levels + simplify(hd.additional) };
      system.hd.value = Math.max(0, system.hd.max - hd.spent);
    }
    stern("item.system", system, OPTIONAL);
  }

  get identifier() {
    return this.system.identifier || slug(this.name);
  }
  get dependentOrigin() {
    return this.actor?.effects.get(this.flags.dnd5e?.dependentOn?.split(".").at(-1)) ?? null;
  }
  get hasLimitedUses() {
    return Boolean(this.system.uses?.max);
  }

  get #linkedActivity() {
    const [itemId, , activityId] = (this.flags.dnd5e?.cachedFor ?? "").split(".").slice(-3);
    return this.actor?.items.get(itemId)?.system.activities?.get(activityId) ?? null;
  }

  get areEffectsSuppressed() {
    const { type, equipped, attunement, attuned } = this.system;
    const worn = this.type !== "consumable" || ["rod", "trinket", "wand"].includes(type?.value);
    return (worn && equipped === false) || (attunement === "required" && !attuned);
  }

  /** module/documents/advancement/scale-value.mjs; a subclass counts its class's levels. */
  get scaleValues() {
    const levels = this.system.levels ?? this.actor.classes[this.system.classIdentifier]?.system.levels ?? 0;
    const scales = Object.values(this.system.advancement ?? {}).filter(({ type }) => type === "ScaleValue");
    return Object.fromEntries(
      scales.map(({ title = "", configuration: { identifier, scale } }) => {
        const step = Object.entries(scale).findLast(([level]) => level <= levels)?.[1];
        const toString = () => String(step.value ?? `${step.number ?? ""}d${step.faces}`);
        return [identifier || slug(title), step && { ...step, toString }];
      }),
    );
  }

  getRollData() {
    // module/documents/scaling.mjs: with no increase, `@scaling` is 1.
    const scaling = { increase: 0, value: 1, toString: () => "1" };
    return { ...this.actor?.getRollData(), scaling, item: { ...this.system, name: this.name } };
  }

  displayCard(message) {
    return displayCard(this, message);
  }

  prepareFinalAttributes(rollData) {
    if (!USABLE.includes(this.type)) return;
    const data = { ...rollData, item: this.system };
    prepareUses(this.system.uses, data);
    for (const activity of this.system.activities) activity.prepareFinalData(data);
  }
}

export class Item6 extends Item5e {
  get isHidden() {
    return Boolean(this.actor?.hiddenItems.has(this.id)) || this.dependentOrigin?.active === false;
  }
}
