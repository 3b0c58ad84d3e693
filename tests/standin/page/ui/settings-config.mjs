// foundry-vtt-types client/applications/settings/config
import { ApplicationV2 } from "../apps/application.mjs";
import { game } from "../core/state.mjs";
import { escapeHTML } from "../core/utils.mjs";

const text = (key) => escapeHTML(game.i18n.localize(key ?? ""));

function group(id, { name, hint }, field) {
  return `<div class="form-group"><label for="settings-${id}">${text(name)}</label>
    <div class="form-fields">${field}</div><p class="hint">${text(hint)}</p></div>`;
}

function input({ id, namespace, key, type, choices, range }) {
  const value = game.settings.get(namespace, key);
  const named = `id="settings-${id}" name="${id}"`;
  if (type === Boolean) return `<input type="checkbox" ${named} ${value ? "checked" : ""}>`;
  if (choices) {
    const option = ([choice, label]) =>
      `<option value="${choice}" ${choice === String(value) ? "selected" : ""}>${text(label)}</option>`;
    return `<select ${named} data-dtype="${type?.name}">${Object.entries(choices).map(option).join("")}</select>`;
  }
  const limits = Object.entries(range ?? {}).map(([name, limit]) => `${name}="${limit}"`);
  return `<input type="${type === Number ? "number" : "text"}" ${named} ${limits.join(" ")} value="${escapeHTML(value)}">`;
}

async function save(_event, _form, { object }) {
  for (const [id, value] of Object.entries(object)) {
    const { namespace, key } = game.settings.settings.get(id);
    if (value !== game.settings.get(namespace, key)) await game.settings.set(namespace, key, value);
  }
}

export class SettingsConfig extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "settings-config",
    tag: "form",
    window: { title: "Game Settings", icon: "fa-solid fa-gears", contentClasses: ["standard-form"] },
    position: { width: 620 },
    form: { handler: save, closeOnSubmit: true },
    actions: {
      openSubmenu: (_event, target) =>
        new (game.settings.menus.get(target.dataset.key).type)().render({ force: true }),
    },
  };

  async _renderHTML() {
    const { isGM } = game.user;
    const button = (id, { icon = "", label }) =>
      `<button type="button" data-action="openSubmenu" data-key="${id}"><i class="${icon}" inert></i> ${text(label)}</button>`;
    const menus = [...game.settings.menus].filter(([, menu]) => isGM || !menu.restricted);
    const settings = [...game.settings.settings].filter(
      ([, { config, scope }]) => config && (isGM || scope !== "world"),
    );
    return [
      ...menus.map(([id, menu]) => group(id, menu, button(id, menu))),
      ...settings.map(([id, setting]) => group(id, setting, input(setting))),
      '<footer class="form-footer"><button type="submit">Save Changes</button></footer>',
    ].join("");
  }

  _replaceHTML(html, content) {
    content.innerHTML = html;
  }
}
