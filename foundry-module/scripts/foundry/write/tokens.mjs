import { writeOnce } from "./outcomes.mjs";

/** @import { HideTokens } from "../../../../schemas/outgoing" */

/** @param {string} uuid @returns {TokenDocument.Implementation | undefined} */
function findToken(uuid) {
  const [, scene = "", token = ""] = /^Scene\.(\w+)\.Token\.(\w+)$/.exec(uuid) ?? [];
  return game.scenes.get(scene)?.tokens.get(token);
}

/** Makes one write for each scene. @param {HideTokens} command */
export function hideTokens({ tokens, hidden }) {
  const due = () =>
    tokens.flatMap((uuid) => findToken(uuid) ?? []).filter((token) => token.hidden !== hidden);
  const isDone = () => !due().length;
  return writeOnce(isDone, async () => {
    for (const [scene, those] of Map.groupBy(due(), (token) => token.parent)) {
      const updates = those.map(({ id }) => ({ _id: id, hidden }));
      await scene?.updateEmbeddedDocuments("Token", updates);
    }
  });
}
