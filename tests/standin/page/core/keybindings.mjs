// foundry-vtt-types client/helpers/interaction/client-keybindings
import { game } from "./state.mjs";
import { stern } from "./stern.mjs";

// client/helpers/interaction/keyboard-manager, `hasFocus`. Anywhere else, a binding takes the key.
const HAS_FOCUS = 'input, textarea, select, form button, [data-keyboard-focus="true"]';

let initialised = false;

export const keybindings = stern("game.keybindings", {
  actions: new Map(),
  register(namespace, action, config) {
    if (initialised) throw new Error("You cannot register a Keybinding after the init hook");
    keybindings.actions.set(`${namespace}.${action}`, config);
  },
  get: (namespace, action) => keybindings.actions.get(`${namespace}.${action}`).editable ?? [],
});

export function listenForKeys() {
  initialised = true;
  window.addEventListener("keydown", (event) => {
    if (event.target.matches?.(HAS_FOCUS)) return;
    const down = { Alt: event.altKey, Control: event.ctrlKey || event.metaKey, Shift: event.shiftKey };
    const pressed = ({ key, modifiers = [] }) =>
      key === event.code && Object.keys(down).every((name) => down[name] === modifiers.includes(name));
    for (const { editable = [], uneditable = [], restricted, onDown } of keybindings.actions.values()) {
      if ((restricted && !game.user.isGM) || ![...editable, ...uneditable].some(pressed)) continue;
      if (onDown?.({ event, key: event.code })) return event.preventDefault();
    }
  });
}
