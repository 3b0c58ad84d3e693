// Puts every export of scripts/foundry/ on `fof`, with no link and no windows.
const FILES =
  "cards changes combats commands defence dice snapshot socket statuses ways-in world self-test/index";
const files = await Promise.all(FILES.split(" ").map((file) => import(`./foundry/${file}.mjs`)));
const fof = (globalThis.fof = Object.assign({}, ...files));

fof.deliver = (command) => fof.carryOut(command, { renderCard: async (card) => `<p>${card.text}</p>` });

Hooks.once("init", () => {
  if (!fof.isDnd5e()) return;
  fof.registerDazed();
  fof.registerDefence();
});
