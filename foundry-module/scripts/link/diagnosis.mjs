// A browser says nothing about why a websocket failed, so the likely cause is worked out from the two addresses.

/** @param {string} host */
const isLoopback = (host) => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(host);

/** @param {string} host */
const isPrivate = (host) =>
  isLoopback(host) || /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)[\d.]+$|\.local$|^[^.:]+$/.test(host);

/**
 * @param {string | null} address The websocket's URL.
 * @param {{protocol: string, hostname: string}} page
 * @param {string} agent
 * @returns {string} The key of the cause and its cure.
 */
export function likelyCause(address, page, agent) {
  if (!address) return "cause.bad_address";
  const { protocol, hostname } = new URL(address);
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
  return here ? "cause.not_running" : "cause.wrong_address";
}
