// Old retreats leave the world only as a file for the GM.
import { downloadJson } from "../foundry/files.mjs";
import { notify } from "../foundry/notices.mjs";
import { worldIdentity } from "../foundry/world.mjs";
import { say } from "../language/words.mjs";
import { surplusOffered } from "../link/built-in/hosting.mjs";
import { confirm } from "./dialogs.mjs";

/** @param {string} what */
export const fileName = (what) =>
  `fight-or-flight-${worldIdentity().folder}-${what}-${new Date().toISOString().slice(0, 10)}.json`;

export function offerSurplus() {
  let offers = 0;
  surplusOffered.on(async ({ offer: { urgent, version, records }, drop }) => {
    const mine = ++offers;
    const agreed = urgent || (await confirm(say("built_in.offer", { count: Object.keys(records).length })));
    // Python drops what it offered last, which a question left open may not hold.
    if (!agreed || mine !== offers) return;
    const file = fileName("retreats");
    const retreats = Object.entries(records).map(([id, text]) => [id, JSON.parse(text)]);
    downloadJson(file, { version, retreats: Object.fromEntries(retreats) });
    // A page cannot tell whether a download was cancelled or blocked.
    if (!urgent && !((await confirm(say("built_in.saved", { file }))) && mine === offers)) return;
    drop();
    if (urgent) notify("warn", say("built_in.dropped", { file }));
  });
}
