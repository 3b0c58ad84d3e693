// The effect that shows a hero to be a captive. It changes no number, and does not say whose captive.
import { iconData } from "../../foundry/generation.mjs";
import { MODULE_ID } from "../../foundry/id.mjs";

/** @param {{id: string, receipt: string}} command */
export function capturedData({ id, receipt }) {
  return {
    _id: id,
    name: game.i18n.localize("FOF.fate.captured"),
    description: game.i18n.localize("FOF.end.effect"),
    img: "systems/dnd5e/icons/svg/statuses/restrained.svg",
    statuses: [`${MODULE_ID}-captured`],
    flags: { [MODULE_ID]: { receipt } },
    ...iconData(),
  };
}
