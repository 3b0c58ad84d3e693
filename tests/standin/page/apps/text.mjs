// foundry-vtt-types client/applications/ux/text-editor
import { boot } from "../core/state.mjs";
import { stern } from "../core/stern.mjs";
import { escapeHTML } from "../core/utils.mjs";

function fragmentOf(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html });
}

/** One element, or a collection if the markup has any other number of roots. */
export function parseHTML(html) {
  const { children } = fragmentOf(html).content;
  return children.length === 1 ? document.adoptNode(children[0]) : children;
}

/** The server's allow-list, applied in the page (client/utils/helpers, cleanHTML). */
export function cleanHTML(html) {
  const template = fragmentOf(html);
  for (const element of template.content.querySelectorAll("*")) {
    const allowed = boot.allowedHTML[element.localName];
    if (!allowed) element.remove();
    for (const name of allowed ? element.getAttributeNames() : []) {
      if (!allowed.includes(name) && !/^(data|aria)-/.test(name)) element.removeAttribute(name);
    }
  }
  return template.innerHTML;
}

/** Works on text nodes, so escaping a name does not keep it from becoming a link or a roll. */
export async function enrichHTML(html) {
  const template = fragmentOf(html);
  const walker = document.createTreeWalker(template.content, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes) {
    const enriched = escapeHTML(node.data)
      .replace(/\[\[(?:\/[a-z]+ )?(.*?)\]{2,3}/gi, '<a class="inline-roll">$1</a>')
      .replace(
        /@(?:UUID|Actor|Item|Macro|Scene|Embed)\[([^\]]+)\](?:{([^}]+)})?/g,
        (_, uuid, label) => `<a class="content-link">${label ?? uuid}</a>`,
      );
    node.replaceWith(fragmentOf(enriched).content);
  }
  return template.innerHTML;
}

function getDragEventData(event) {
  try {
    return JSON.parse(event.dataTransfer.getData("text/plain"));
  } catch {
    return {};
  }
}

export const TextEditor = stern("TextEditor", { enrichHTML, getDragEventData });
TextEditor.implementation = TextEditor;
