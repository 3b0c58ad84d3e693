const ICON = "icons/svg/daze.svg";

/** Call in `init`: dnd5e turns its condition types into statuses just after. */
export function registerDazed() {
  const conditions = CONFIG.DND5E.conditionTypes;
  if ("dazed" in conditions) return;
  // A module that loads later and sets the same key simply replaces this.
  conditions.dazed = { name: "FOF.status.dazed", img: ICON };

  // A module that adds its own Dazed straight to Foundry's list would leave two in the token's HUD.
  Hooks.once("ready", () => {
    const statuses = CONFIG.statusEffects;
    // From dnd5e 6 it is an object, whose keys cannot repeat.
    if (!Array.isArray(statuses) || statuses.filter(({ id }) => id === "dazed").length < 2) return;
    const ours = statuses.findIndex(({ id, img }) => id === "dazed" && img === ICON);
    if (ours >= 0) statuses.splice(ours, 1);
  });
}
