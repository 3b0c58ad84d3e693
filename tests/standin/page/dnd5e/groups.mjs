// dnd5e module/data/actor/{group,encounter}.mjs and module/data/settings/primary-party-setting.mjs.
import { game } from "../core/state.mjs";
import { stern } from "../core/stern.mjs";
import { since } from "./version.mjs";

/** Its `actor` is a ForeignDocumentField: an id when stored, and the world's actor or null when read. */
export class PrimaryPartySetting {
  static fromSource({ actor }) {
    return stern("PrimaryPartySetting", { actor: game.actors.get(actor) ?? null });
  }
}

const withQuantity = (member) => ({ ...member, quantity: { value: 1, formula: "", ...member.quantity } });

/** A group drops members that are missing, repeated or groups. Its members have a quantity only before 5.1. */
export function prepareMembers({ type, system }) {
  if (type === "encounter") {
    system.members = system.members.map(withQuantity);
    return;
  }
  const members = new Map();
  for (const member of system.members) {
    const actor = game.actors.get(member.actor);
    if (!actor || ["group", "encounter"].includes(actor._source.type) || members.has(actor)) continue;
    members.set(actor, since("5.1") ? { actor } : withQuantity({ ...member, actor }));
  }
  system.members = [...members.values()];
}
