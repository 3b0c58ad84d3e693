// Wild Shape and Polymorph.

/** Where a transformed unlinked token keeps the effects that it will get back. */
export const SHELVED_EFFECTS = "flags.dnd5e.previousActorData.effects";
