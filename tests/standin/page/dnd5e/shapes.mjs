// dnd5e module/documents/actor/actor.mjs, transformInto and revertOriginalForm: what they do to items,
// slots, hit points and tokens. `settings` holds `keep` and `spellLists` as lists.
import { classes, game } from "../core/state.mjs";
import { deepClone, mergeObject } from "../core/utils.mjs";
import { since } from "./version.mjs";

const KEPT_BY = {
  class: ["class", "hp"],
  subclass: ["class", "hp"],
  feat: ["feats"],
  spell: ["spells"],
  race: ["type"],
};

function shapeData(actor, source, { keep = [], spellLists = [] }) {
  const [own, beast] = [actor.toObject(), source.toObject()];
  const system = { ...beast.system, spells: own.system.spells ?? {} };
  delete system.resources;
  if (keep.includes("hp"))
    system.attributes.hp = { ...own.system.attributes.hp, max: actor.system.attributes.hp.max };
  const items = [
    ...beast.items,
    ...own.items.filter(({ type }) => (KEPT_BY[type] ?? ["items"]).some((key) => keep.includes(key))),
  ];
  if (!keep.includes("class") && !keep.includes("hp"))
    items.push({ name: "Temporary Class", type: "class", system: { levels: system.details.cr } });
  const before = own.flags.dnd5e ?? {};
  const dnd5e = {
    ...before,
    transformOptions: { keep, spellLists },
    isPolymorphed: true,
    originalActor: before.isPolymorphed ? before.originalActor : actor.id,
    previousActorIds: [...(before.previousActorIds ?? []), actor.id],
  };
  return { ...own, name: `${own.name} (${beast.name})`, system, items, flags: { ...own.flags, dnd5e } };
}

export async function transformInto(actor, source, settings = {}) {
  const { items, ...data } = shapeData(actor, source, settings);
  const { token } = actor;
  if (!token) {
    const shape = await classes.Actor.create({ ...data, items });
    for (const placed of actor.getActiveTokens(true, true)) await placed.update({ actorId: shape.id });
    return;
  }
  if (!token.flags.dnd5e?.previousActorData)
    await token.update({ "flags.dnd5e.previousActorData": token.delta.toObject() });
  const dropped = actor.items.filter(({ id }) => !items.some(({ _id }) => _id === id)).map(({ id }) => id);
  const gained = items.filter(({ _id }) => !actor.items.has(_id));
  await token.actor.deleteEmbeddedDocuments("Item", dropped);
  await token.actor.createEmbeddedDocuments("Item", gained, { keepId: true });
  await token.actor.update({ system: data.system, flags: data.flags });
}

function carriedBack({ flags, system }) {
  const { keep, spellLists } = flags.dnd5e.transformOptions;
  const update = {};
  if (!since("5.1")) return update;
  if (keep.includes("hp")) update["system.attributes.hp.value"] = system.attributes.hp.value;
  for (const [key, { value, max }] of Object.entries(system.spells)) {
    if (max && (keep.includes("spells") || spellLists.length)) update[`system.spells.${key}.value`] = value;
  }
  return update;
}

export async function revertOriginalForm(shape) {
  const { token } = shape;
  const update = carriedBack(shape);
  if (token) {
    const data = token.toObject();
    data.delta = mergeObject(deepClone(data.flags.dnd5e.previousActorData), update);
    delete data.flags.dnd5e.previousActorData;
    await token.parent.createEmbeddedDocuments("Token", [data]);
    return void (await token.delete());
  }
  const { originalActor, previousActorIds } = shape.flags.dnd5e;
  for (const placed of shape.getActiveTokens(true, true)) await placed.update({ actorId: originalActor });
  for (const id of [...previousActorIds.filter((one) => one !== originalActor), shape.id]) {
    const ended = game.actors.get(id);
    await (game.user.isGM ? ended.delete() : ended.update({ "flags.dnd5e.-=isPolymorphed": null }));
  }
  await game.actors.get(originalActor).update(update);
}
