// Whether a spell can be cast today, and whether that takes a slot.

// These classes prepare their spells, though an old or imported sheet may lack the formula that says so.
const PREPARERS = ["artificer", "cleric", "druid", "paladin", "wizard"];

/**
 * How a spell is cast, and whether it is prepared: 0 no, 1 yes, 2 always.
 * @param {Dnd5e.Item} spell
 */
function preparationOf({ system }) {
  if ("method" in system) return { method: system.method ?? "", prepared: Number(system.prepared) };
  const { mode = "", prepared = false } = system.preparation ?? {}; // dnd5e 5.0
  if (mode === "prepared") return { method: "spell", prepared: Number(prepared) };
  return { method: mode === "always" ? "spell" : mode, prepared: 2 };
}

/** @param {Dnd5e.Item} spell */
export function usesSlots(spell) {
  const { method } = preparationOf(spell);
  return (
    spell.system.level > 0 &&
    (["spell", "pact"].includes(method) || !!CONFIG.DND5E.spellcasting?.[method]?.slots)
  );
}

/** A ritual takes ten minutes. @param {Dnd5e.Item} spell */
export const isRitualOnly = (spell) => preparationOf(spell).method === "ritual";

/**
 * dnd5e 5.3 has renamed the field. It is empty where dnd5e could not tell which class a spell came from.
 * @param {Dnd5e.Item} spell
 */
const classOf = ({ system }) =>
  ("classIdentifier" in system ? system.classIdentifier : system.sourceClass) ?? "";

/**
 * A class that prepares its spells has a formula for how many, and one that knows them has none.
 * @param {Dnd5e.Actor} actor
 */
function castersOf(actor) {
  return actor.items
    .filter(({ type }) => type === "class" || type === "subclass")
    .flatMap(({ type, identifier, system }) => {
      const { progression = "none", preparation } = system.spellcasting ?? {};
      const id = type === "class" ? identifier : (system.classIdentifier ?? "");
      const knows = !preparation?.formula && !PREPARERS.includes(id);
      return progression === "none" ? [] : { id, knows, pact: progression === "pact" };
    });
}

/**
 * dnd5e adds every spell unticked, and those who know their spells have no reason to tick them.
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Item} spell
 */
export function isReady(actor, spell) {
  const { method, prepared } = preparationOf(spell);
  if (prepared || !usesSlots(spell) || actor.type === "npc") return true;
  const casters = castersOf(actor);
  const named = casters.filter(({ id }) => id === classOf(spell));
  const likely = named.length ? named : casters.filter(({ pact }) => pact === (method === "pact"));
  if (likely.some(({ knows }) => knows)) return true;
  // A player who has ticked nothing at all does not keep track.
  return !actor.items.some((other) => {
    if (other.type !== "spell" || !usesSlots(other)) return false;
    const ticked = preparationOf(other);
    return ticked.method === method && ticked.prepared === 1;
  });
}
