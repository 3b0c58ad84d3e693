// All that identifies an item or an actor. Importers, translations and players each change some of it.
import { orElse, text } from "../../foundry/bounds.mjs";

const MOST_NAMES = 10;

/** @param {unknown[]} names The surest first. */
const distinct = (names) =>
  [...new Set(names.map((name) => text(name)))].filter(Boolean).slice(0, MOST_NAMES);

/**
 * The compendium entry that it was made from. Before Foundry 12 that was kept in a flag.
 * @param {Dnd5e.Document} document
 */
export const sourceOf = ({ _source, flags }) =>
  String(_source._stats?.compendiumSource ?? flags.dnd5e?.sourceId ?? flags.core?.sourceId ?? "");

/**
 * What a compendium's index calls an entry. Babele keeps the English name there too.
 * @param {string} uuid
 */
function namesInCompendium(uuid) {
  if (!uuid.startsWith("Compendium.")) return [];
  // An item inside another compendium entry cannot be looked up at once.
  const entry = /** @type {Dnd5e.Source | null} */ (orElse(() => fromUuidSync(uuid), null));
  return [entry?.originalName, entry?.flags?.babele?.originalName, entry?.name];
}

/**
 * Plutonium marks what it imports with its English name and its book, as in `misty%20step_phb`.
 * @param {unknown} hash
 */
const nameInHash = (hash) => orElse(() => decodeURIComponent(text(hash).split("_")[0]), "");

/**
 * Its own name comes before its source's, since people copy one thing to make another.
 * @param {Dnd5e.Document} document
 */
function namesOf(document) {
  const { babele, ddbimporter, plutonium } = document.flags;
  const before = [babele?.originalName, ddbimporter?.originalName];
  return distinct([
    ...before,
    document.name,
    nameInHash(plutonium?.hash),
    ...namesInCompendium(sourceOf(document)),
  ]);
}

/**
 * A scroll has an identifier of its own, so only its name says which spell it holds: "Spell Scroll: Web".
 * @param {Dnd5e.Item} item
 */
export function identityOf(item) {
  const names = namesOf(item);
  if (!item.flags.dnd5e?.spellLevel) return { identifier: text(item.identifier), other_names: names };
  return { identifier: "", other_names: distinct(names.map((name) => name.replace(/^[^:]*:/, ""))) };
}

/**
 * For a `cast` activity whose spell dnd5e has not yet copied to the actor.
 * @param {Dnd5e.Activity} activity
 */
export const namesOfSpell = ({ _source, spell }) =>
  distinct([...namesInCompendium(spell.uuid ?? ""), _source.name]);

/**
 * Whether any of its names is one of these, or has one beside a note or a translation: "Pony (Legacy)".
 * @param {Dnd5e.Actor} actor
 * @param {string[]} wanted In English and in lower case.
 */
export function goesBy(actor, wanted) {
  const parts = namesOf(actor).flatMap((name) => name.toLowerCase().split(/[^\p{Script=Latin}' -]+/u));
  return parts.some((part) => wanted.includes(part.trim()));
}
