// A creature as the table sees it: its picture, and its token on the map.

/** @typedef {{token?: string | null, actor?: string | null}} Whereabouts */
/** @typedef {{isVisible: boolean, controlled: boolean, _onHoverIn(event: Event, options: object): void, _onHoverOut(event: Event): void}} Placed */
/** @typedef {{documentName?: string, img?: string | null, texture?: {src: string | null}, object?: Placed | null}} Found */

// An <img> cannot show a video or a wildcard, and Foundry's blank figure tells nobody apart.
const NO_PORTRAIT = /\.(webm|mp4|m4v|ogv)(\?|$)|\*|mystery-man\.svg$/i;

/** @param {string | null} [uuid] @returns {Found | null} */
const find = (uuid) =>
  uuid && /^(Scene|Actor|Combat|Compendium)\./.test(uuid)
    ? /** @type {Found | null} */ (fromUuidSync(/** @type {never} */ (uuid), { strict: false }))
    : null;

/** The addresses of the pictures that failed to load. @type {Set<string | null>} */
export const brokenPortraits = new Set();

/** @param {Whereabouts} creature */
export function portraitOf({ token, actor }) {
  const placed = find(token);
  const art = [placed?.documentName === "Token" ? placed.texture?.src : null, find(actor)?.img];
  const address = art.find((source) => source && !NO_PORTRAIT.test(source)) ?? null;
  return brokenPortraits.has(address) ? null : address;
}

/** @type {Placed[]} */
let lit = [];

/** Lights these tokens as if the pointer were on them, and no others. @param {string[]} uuids @param {Event} event */
export function highlight(uuids, event) {
  for (const token of lit) token._onHoverOut(event);
  lit = uuids.flatMap((uuid) => {
    const found = find(uuid);
    const token = found?.documentName === "Token" ? found.object : null;
    return token?.isVisible && !token.controlled ? [token] : [];
  });
  for (const token of lit) token._onHoverIn(event, { hoverOutOthers: false });
}
