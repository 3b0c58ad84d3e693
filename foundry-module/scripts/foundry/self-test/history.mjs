// The checks of where the built-in history and its key are kept. No finding names a key.
import { HistoryPack } from "../history-pack.mjs";
import { MODULE_ID } from "../id.mjs";
import { keepInKeyFolder, onTheForge, peekAtKeyFolder } from "../key-folder.mjs";
import { expect } from "./check.mjs";

/** @import { Finding } from "./check.mjs" */

const BY_CODE = {
  note: "This host cannot keep the key. Built in, keep the recovery code that Set-up shows.",
};

/** @type {Record<string, () => Promise<Finding>>} */
export const HISTORY_CHECKS = {
  async "Keep the history's key"() {
    if (onTheForge()) return BY_CODE;
    if (await keepInKeyFolder([])) return "Its folder is private.";
    if ((await peekAtKeyFolder()).names.length)
      throw new Error(
        "The key's folder cannot be made private, so a player who may browse files can find the key.",
      );
    return BY_CODE;
  },

  async "Save in a compendium"() {
    const pack = new HistoryPack(`${MODULE_ID}-self-test`, { hidden: false });
    await pack.deletePack();
    try {
      const id = await pack.create({ size: 2 }, { kept: "1", removed: "2" });
      await pack.update(id, { put: { added: "3" }, remove: ["removed"] });
      expect("Its index", await pack.readCovers(), [{ size: 2, id }]);
      expect("Its entries", (await pack.readEntries([id])).get(id), { kept: "1", added: "3" });
      await pack.delete([id]);
      expect("A save to a deleted entry", await pack.update(id, { put: { late: "4" } }), false);
    } finally {
      await pack.deletePack();
    }
  },
};
