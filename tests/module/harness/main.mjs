// Puts every export of scripts/foundry/ and the adapter on `fof`, with no link and no windows.
import * as system from "./scripts/systems/dnd5e/index.mjs";

const FILES =
  "cards changes combats commands dice effects newer roll-tables settings snapshot socket ways-in world self-test/index";
const files = await Promise.all(FILES.split(" ").map((file) => import(`./scripts/foundry/${file}.mjs`)));
const fof = (globalThis.fof = Object.assign({}, ...files, system));

fof.deliver = (command) => fof.carryOut(command, { renderCard: async (card) => `<p>${card.text}</p>` });

Hooks.once("init", () => {
  fof.registerSettings();
  if (fof.isDnd5e()) fof.registerSystem();
});
