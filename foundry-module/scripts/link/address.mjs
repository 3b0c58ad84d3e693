import { DEFAULT_ADDRESS } from "../foundry/settings.mjs";

/**
 * The websocket's URL, from whatever the GM typed or pasted: a host, a port, the printed address, or the manifest URL.
 * `wss` is used only if asked for. Guessing it from an https page breaks the link to this computer.
 * @param {string} typed
 * @returns {string | null}
 */
export function socketUrl(typed) {
  const text = typed.trim().replace(/^:?(\d+)$/, "127.0.0.1:$1") || DEFAULT_ADDRESS;
  const bare = !text.includes("://");
  const whole = bare ? `ws://${text}` : text.replace(/^http/i, "ws");
  if (!URL.canParse(whole)) return null;
  const url = new URL(whole);
  if (!["ws:", "wss:"].includes(url.protocol) || url.username || /\s/.test(text)) return null;
  if (bare && !/^[^/]*:\d+(\/|$)/.test(text)) url.port = DEFAULT_ADDRESS.split(":")[1];
  const prefix = url.pathname.replace(/\/(ws|module\/module\.json)?\/*$/, "");
  return `${url.protocol}//${url.host}${prefix}/ws`;
}
