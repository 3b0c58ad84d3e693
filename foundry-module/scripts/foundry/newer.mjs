// A Foundry or a dnd5e that is newer than the module gets one notice, and the module plays on.
import { NEWEST_MAJOR, systemMajor } from "../systems/dnd5e/index.mjs";
import { MODULE_ID } from "./id.mjs";

const NEWEST_GENERATION = 14;
const STORED = `${MODULE_ID}.noticed`;

export const newerVersions = () =>
  [
    { words: "FOF.newer.system", known: NEWEST_MAJOR, found: systemMajor() },
    { words: "FOF.newer.foundry", known: NEWEST_GENERATION, found: game.release.generation },
  ].filter(({ known, found }) => found > known);

/** Each GM's browser gives the notice once for each major version. */
export function noticeNewerVersions() {
  if (!game.user.isGM) return;
  for (const { words, known, found } of newerVersions()) {
    const key = `${STORED}.${words}`;
    if (localStorage.getItem(key) === String(found)) continue;
    ui.notifications.warn(game.i18n.format(words, { known: String(known), found: String(found) }), {
      permanent: true,
    });
    localStorage.setItem(key, String(found));
  }
}
