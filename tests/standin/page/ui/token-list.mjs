// Takes the place of the canvas and the token HUD. Nothing in Foundry looks like it.
import { TextEditor } from "../apps/text.mjs";
import { Hooks } from "../core/hooks.mjs";
import { canvas, classes, CONFIG, game } from "../core/state.mjs";
import { escapeHTML, getProperty } from "../core/utils.mjs";
import { fromUuidSync } from "../documents/uuid.mjs";
import { Panel } from "./panel.mjs";

export function moveToken(token, region) {
  return token.update({ y: region ? region.shapes[0].y : 0 });
}

const option = (value, label, selected) =>
  `<option value="${value}" ${selected ? "selected" : ""}>${escapeHTML(label)}</option>`;
const checkbox = (name, label, on) =>
  `<input type="checkbox" name="${name}" aria-label="${label}" ${on ? "checked" : ""}>`;

function row(token) {
  const name = escapeHTML(token.name);
  const hp = getProperty(token.actor, "system.attributes.hp.value");
  const regions = token.parent.regions.map((region) =>
    option(region.id, region.name, token.regions.has(region)),
  );
  const cells = [
    `<label>${checkbox("select", `Select ${name}`, token.object.controlled)} ${name}</label>`,
    hp === undefined ? "" : `<input type="number" name="hp" value="${hp}" aria-label="Hit points">`,
    `<select name="status" aria-label="Toggle a condition"><option value="">Toggle…</option></select>
      ${escapeHTML([...(token.actor?.statuses ?? [])].join(", "))}`,
    `<select name="region" aria-label="Ground">${option("", "Open ground")}${regions.join("")}</select>`,
    game.user.isGM ? checkbox("hide", "Hidden", token.hidden) : "",
  ];
  return `<tr data-token-id="${token.id}"><td>${cells.join("</td><td>")}</td></tr>`;
}

const EDITS = {
  select: (token, { checked }) =>
    checked ? token.object.control({ releaseOthers: false }) : token.object.release(),
  hp: (token, { value }) => token.actor.update({ "system.attributes.hp.value": Number(value) }),
  status: (token, { value }) => token.actor?.toggleStatusEffect(value),
  region: (token, { value }) => moveToken(token, token.parent.regions.get(value)),
  hide: (token, { checked }) => token.update({ hidden: checked }),
};

export class TokenList extends Panel {
  static DEFAULT_OPTIONS = { id: "board" };

  async _renderHTML() {
    const rows = canvas.scene?.tokens.filter(({ isOwner }) => isOwner).map(row) ?? [];
    const heads = ["Token", "HP", "Conditions", "Ground", game.user.isGM ? "Hidden" : ""];
    return {
      tokens: `<table><thead><tr><th>${heads.join("</th><th>")}</th></tr></thead><tbody>${rows.join("")}</tbody></table>`,
    };
  }

  async _onFirstRender() {
    const on = (type, listener) => this.element.addEventListener(type, listener);
    on("change", ({ target }) =>
      EDITS[target.name](canvas.scene.tokens.get(target.closest("tr").dataset.tokenId), target),
    );
    // Filled on demand, which keeps a scene of hundreds of tokens quick to draw.
    on("focusin", ({ target }) => {
      if (target.name !== "status" || target.length > 1) return;
      const statuses = Object.values(CONFIG.statusEffects)
        .filter(({ hud }) => hud !== false)
        .sort((a, b) => a.id.localeCompare(b.id));
      target.append(...statuses.map(({ id, name }) => new Option(game.i18n.localize(name), id)));
    });
    on("dragover", (event) => event.preventDefault());
    on("drop", (event) => this.#place(fromUuidSync(TextEditor.getDragEventData(event).uuid)));
    Hooks.on("controlToken", ({ id, controlled }) => {
      const box = this.element.querySelector(`[data-token-id="${id}"] [name=select]`);
      if (box) box.checked = controlled;
    });
  }

  async #place(actor) {
    if (!actor || !game.user.isGM) return;
    const character = actor.type === "character";
    const data = {
      actorLink: character,
      disposition: character ? 1 : -1,
      ...actor.prototypeToken,
      name: actor.name,
      actorId: actor.id,
    };
    const tokens = await canvas.scene.createEmbeddedDocuments("Token", [data]);
    if (game.combat) await classes.Token.createCombatants(tokens);
  }
}
