// What the look's template shows.
import { portraitOf } from "../../foundry/tokens.mjs";
import { say, word } from "../../language/words.mjs";
import { breakdownContext } from "../breakdown.mjs";
import { stepContext } from "../prompts.mjs";

/** @import { Look, Prospect } from "../../../../schemas/outgoing" */
/** @import { Entry, Side } from "../../table/look.mjs" */

const PROCEDURES = /** @type {const} */ (["contest", "group_check"]);
const STATES = /** @type {const} */ (["now", "spent"]);

/** Tokens of one monster share a row, unless one has a name of its own. @param {Entry} entry */
export function rowOf({ uuid, side, creature }) {
  const isOneOfMany = creature && "kind_name" in creature && uuid.includes(".Token.");
  return `${side} ${isOneOfMany ? creature.kind : uuid}`;
}

/** @param {Entry[]} entries @param {Side} side */
export function sideContext(entries, side) {
  const own = entries.filter((entry) => entry.side === side);
  const rows = [...Map.groupBy(own, rowOf)].flatMap(([row, alike]) => {
    const [{ creature, uuid }] = alike;
    if (!creature) return [];
    const name = (alike.length > 1 && "kind_name" in creature && creature.kind_name) || creature.name;
    const count = alike.reduce((sum, each) => sum + each.count, 0);
    const shown = { row, name, count, initial: [...name][0] };
    if ("cause" in creature)
      return { ...shown, why: say(`aside.${creature.cause}`, { detail: creature.detail ?? "" }) };
    const portrait = portraitOf({ token: uuid, actor: creature.actor });
    return { ...shown, portrait, countable: count > 1 || (side === "foes" && !creature.level) };
  });
  const [party, foes] = [say("force.party"), say("force.enemies")];
  return {
    side,
    rows,
    ...(side === "party" ? { title: party, other: foes } : { title: foes, other: party }),
  };
}

/** @param {Prospect} prospect @param {string} name */
function prospectContext(prospect, name) {
  const contest = breakdownContext(prospect.contest);
  const [flight, fight] = contest?.pairings[0].totals ?? [];
  const { group } = prospect;
  return {
    ...prospect,
    name,
    contest,
    why: contest
      ? say("ui.totals", { flight, fight })
      : group && `${say("card.dc", { dc: group.dc })} · ${word(group.needed)}`,
    plans: prospect.plans.map((plan) => ({ ...plan, steps: plan.steps?.map(stepContext) })),
  };
}

/** @param {Look} look */
export function answerContext(look) {
  const kinds = [look.procedure, ...PROCEDURES.filter((kind) => kind !== look.procedure)];
  const procedures = kinds.map((kind) => ({
    kind,
    prospects: STATES.map((state) => ({
      ...prospectContext(/** @type {Prospect} */ (look[state][kind]), `${kind} ${state}`),
      title: say("look.of", { procedure: say(`procedure.${kind}`), state: say(`look.${state}`) }),
    })),
  }));
  const foes = { ...prospectContext(look.foes, "foes"), title: say("look.foes_flee") };
  return {
    ...look,
    procedures,
    foes,
    explained: [...procedures.flatMap(({ prospects }) => prospects), foes].filter(({ why }) => why),
    couldBeDown: look.could_be_down.map((each) => ({ ...each, selected: each.key === look.down })),
    places: look.places.map((change) => {
      const odds = kinds.flatMap((kind) => {
        const value = change.escapes[kind]?.percent;
        return value ? say("chip.plain", { label: say(`procedure.${kind}`), value }) : [];
      });
      const key = change.on ? "look.without" : "look.with";
      return { ...change, effect: odds.length ? say(key, { odds: word(odds) }) : say("look.no_change") };
    }),
  };
}
