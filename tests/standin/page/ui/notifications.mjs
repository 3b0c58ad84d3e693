// foundry-vtt-types client/applications/ui/notifications
import { cleanHTML } from "../apps/text.mjs";
import { i18n } from "../core/i18n.mjs";
import { stern } from "../core/stern.mjs";
import { escapeHTML } from "../core/utils.mjs";

const LIFETIME_MS = 5000;
const list = document.getElementById("notifications");

/** Every notice since the page loaded, for tests. */
export const shown = [];

function notify(text, type = "info", { localize = false, format, permanent = false } = {}) {
  let message = text instanceof Error ? text.message : String(text);
  if (format)
    message = i18n.format(
      message,
      Object.fromEntries(Object.entries(format).map(([k, v]) => [k, escapeHTML(v)])),
    );
  else if (localize) message = i18n.localize(message);
  // A notice is markup, so a name in one has to be escaped.
  const element = Object.assign(document.createElement("li"), {
    className: `notification ${type}`,
    innerHTML: cleanHTML(message),
  });
  const remove = () => element.remove();
  list.append(element);
  element.addEventListener("click", remove);
  if (!permanent) setTimeout(remove, LIFETIME_MS);
  return { id: shown.push({ type, message }), type, message, element, remove };
}

export const notifications = stern("ui.notifications", {
  notify,
  info: (message, options) => notify(message, "info", options),
  warn: (message, options) => notify(message, "warning", options),
  error: (message, options) => notify(message, "error", options),
  success: (message, options) => notify(message, "success", options),
  remove: (notification) => notification.remove(),
  clear: () => list.replaceChildren(),
});
