// Whether a spell can be cast today, and whether that takes a slot.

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

/** @param {Dnd5e.Actor} actor @param {Dnd5e.Item} spell */
export function isReady(actor, spell) {
  const { method, prepared } = preparationOf(spell);
  if (method === "ritual") return false; // A ritual takes ten minutes.
  if (prepared || !usesSlots(spell) || actor.type === "npc") return true;
  // Those who know their spells, rather than prepare them, often have none ticked.
  return !actor.items.some((other) => {
    if (other.type !== "spell" || !usesSlots(other)) return false;
    const ticked = preparationOf(other);
    return ticked.method === method && ticked.prepared === 1;
  });
}
