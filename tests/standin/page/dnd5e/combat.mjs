// dnd5e module/documents/{combat,combatant}.mjs and module/data/actor/npc.mjs, for the end of a combat alone.
import { Combat } from "../documents/combat.mjs";
import { since } from "./version.mjs";

async function recoverCombatUses(actor, periods) {
  const actions = actor.type === "npc" && periods.includes("turnEnd") && actor.system.resources.legact;
  if (actions && actions.value < actions.max)
    await actor.update({ "system.resources.legact": since("5.1") ? { spent: 0 } : { value: actions.max } });
  for (const item of actor.items) {
    const { spent, recovery = [] } = item.system.uses ?? {};
    if (spent && recovery.some(({ period }) => periods.includes(period)))
      await item.update({ "system.uses.spent": 0 });
  }
}

export class Combat5e extends Combat {
  async _recoverUses(types) {
    for (const { actor, isDefeated } of this.combatants) {
      if (actor && !isDefeated) await recoverCombatUses(actor, Object.keys(types));
    }
  }
}
