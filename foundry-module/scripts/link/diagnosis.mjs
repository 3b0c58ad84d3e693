// A browser says nothing about why a websocket failed, so the likely cause is worked out from the two addresses.

/** @param {string} host */
const isLoopback = (host) => /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(host);

/** @param {string} host */
const isPrivate = (host) =>
  isLoopback(host) || /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)[\d.]+$|\.local$|^[^.:]+$/.test(host);

/**
 * @param {string | null} address The websocket's URL.
 * @param {{protocol: string, host: string, hostname: string, pathname: string}} page
 * @param {string} agent
 * @returns {string} The key of the cause and its cure.
 */
export function likelyCause(address, page, agent) {
  if (!address) return "cause.bad_address";
  const { protocol, host, hostname, pathname } = new URL(address);
  const pasted = pathname.replace(/\/ws$/, "");
  if (host === page.host && `${page.pathname}/`.startsWith(`${pasted}/`)) return "cause.foundry_address";
  const here = isLoopback(hostname);
  if (protocol === "wss:" && here) return "cause.wss_here";
  if (page.protocol === "https:" && protocol === "ws:") {
    if (!here) return "cause.mixed_content";
    if (/Safari/.test(agent) && !/Chrome|Chromium/.test(agent)) return "cause.safari";
  }
  if (isPrivate(hostname) && !isPrivate(page.hostname)) {
    if (page.protocol === "https:") return "cause.permission";
    if (/Chrome|Chromium/.test(agent)) return "cause.public_http";
  }
  if (protocol === "wss:") return "cause.proxy";
  return here ? "cause.not_running" : "cause.wrong_address";
}

/** Whether the browser itself is in the way, which the hosted link cures. @param {string | undefined} cause */
export const isBrowserLimit = (cause) =>
  ["cause.mixed_content", "cause.safari", "cause.permission", "cause.public_http"].includes(cause ?? "");
