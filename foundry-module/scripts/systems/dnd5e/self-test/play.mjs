// The writing checks of dnd5e's hit points, speeds, terrain, effects and rolls.
import { changeListeners } from "../../../foundry/changes.mjs";
import { changesData, isV14 } from "../../../foundry/generation.mjs";
import { withHooks } from "../../../foundry/hooks.mjs";
import { expect } from "../../../foundry/self-test/check.mjs";
import { WAYS } from "../creature/speed-changes.mjs";
import { isTerrainAutomated } from "../creature/terrain.mjs";
import { isDefended } from "../defence.mjs";
import { rollCheck } from "../rolls.mjs";
import { systemSetting } from "../settings.mjs";
import { isAtLeast } from "../version.mjs";

/**
 * @import { Finding } from "../../../foundry/self-test/check.mjs"
 * @import { Scratch } from "../../../foundry/self-test/scratch.mjs"
 */

/** @type {Record<string, (scratch: Scratch) => Promise<Finding>>} */
export const PLAYING_CHECKS = {
  async "Notice a change"({ tokens, facts }) {
    let noticed = false;
    const wound = () => tokens[1].actor.update({ "system.attributes.hp.value": 8 });
    const notice = () => (noticed = true);
    await withHooks(changeListeners(notice), wound);
    expect("A hook ran when an unlinked token was wounded", noticed, true);
    expect("The hit points of it and its twin", [facts(1).hp, facts(2).hp], [8, 9]);
  },

  async "Slow a token"({ tokens, facts }) {
    const halving = changesData([{ key: "system.attributes.movement.walk", type: "multiply", value: "0.5" }]);
    await tokens[1].actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Slow", ...halving }]);
    const { speeds, normal_speeds, estimated, movement_changes } = facts(1);
    expect("Its speed and normal speed", [speeds.walk, normal_speeds?.walk], [15, 30]);
    expect("Its normal speed is an estimate", Boolean(estimated), false);
    expect("Its changes to movement", movement_changes, [{ ways: ["walk"], multiplier: 0.5 }]);
  },

  async "Stand in difficult terrain"({ standIn }) {
    if (!isAtLeast("5.1")) return { note: "It needs dnd5e 5.1." };
    if (!isTerrainAutomated())
      return { note: "dnd5e's movement automation is off, so its terrain is ignored." };
    await standIn({ type: "dnd5e.difficultTerrain" }, WAYS);
  },

  async "Add and clear the defence"({ character, deliverTwice }) {
    const [id, receipt] = [foundry.utils.randomID(), foundry.utils.randomID()];
    await deliverTwice({ op: "add_defence", actor: character.uuid, id, receipt });
    const effect = character.effects.get(id);
    expect("It is defended", isDefended(character), true);
    expect("Its advantage on Dexterity saves", character.system.abilities.dex.save.roll.mode, 1);
    expect("The icon shows", Boolean(isV14() ? effect._source.showIcon === 2 : effect.isTemporary), true);
    await deliverTwice({ op: "clear_effects", receipt });
  },

  async "Put a spell into play"({ character, deliver, deliverTwice }) {
    const [actor, receipt] = [character.uuid, foundry.utils.randomID()];
    const slots = () => character.system.spells.spell1.value;
    const [feature, before] = [character.items.getName("Spell").id, slots()];
    try {
      await deliverTwice({ op: "use_feature", actor, feature, level: 1, secret: true, receipt });
      expect("The slots that it took", before - slots(), 0);
      if (systemSetting("disableConcentration")) return;
      const { concentration } = await deliver({ op: "read_concentration", actor }, "applied");
      expect("What it concentrates on", concentration?.name, "Spell");
      if (!concentration) return;
      await deliverTwice({ op: "end_concentration", actor, concentration });
      await deliverTwice({ op: "resume_concentration", actor, concentration });
    } finally {
      await deliverTwice({ op: "withdraw_feature", receipt });
    }
  },

  async "Hinder an attack"({ character }) {
    const [attack] = character.items.getName("Club").system.activities;
    const hinder = (/** @type {{disadvantage?: boolean}} */ config) => (config.disadvantage = true);
    /** @type {Dnd5e.D20Roll[] | null} */
    const rolls = await withHooks({ "dnd5e.preRollAttackV2": hinder }, () =>
      attack.rollAttack({}, { configure: false }, { create: false }),
    );
    expect("The attack's advantage", rolls?.[0]?.options.advantageMode, -1);
  },

  async "Roll a check"({ character, facts }) {
    const messages = game.messages.size;
    for (const skill of ["ath", ""]) {
      const dice = await rollCheck(
        { actor: character.uuid, skill, ability: "str", advantage: true },
        { configure: false },
      );
      const { skills, abilities } = facts(0).checks ?? {};
      expect("Its dice, and the one kept", [dice?.faces.length, dice?.keep], [2, "highest"]);
      const bonus = Number(dice?.total) - Math.max(...(dice?.faces ?? []));
      expect("Its bonus", bonus, (skill ? skills?.ath : abilities?.str)?.check);
    }
    expect("The messages that it posted", game.messages.size - messages, 0);
  },
};
