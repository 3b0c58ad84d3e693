// The log as texts that leave the module: a Markdown file for the GM, and a recap for the players' journal.
import { downloadText } from "../foundry/files.mjs";
import { addRecap } from "../foundry/journal.mjs";
import { notify } from "../foundry/notices.mjs";
import { day, moment } from "../language/formats.mjs";
import { say, word } from "../language/words.mjs";
import { link } from "../link/link.mjs";
import { disarmed } from "./card.mjs";

/** @import { AskLog, AskRecap } from "../../../schemas/incoming" */
/** @import { LogEntry, LooseEndView, Phrase, Recap } from "../../../schemas/outgoing" */

/** Oldest first. @param {Omit<AskLog, "id"> | Omit<AskRecap, "id">} question @returns {Promise<any[]>} */
async function everyPage(question) {
  const entries = [];
  for (let page = 0, more = true; more; page++) {
    const reply = await link.request((id) => ({ ...question, id, page }));
    entries.push(...reply.entries);
    more = reply.more;
  }
  return entries.reverse();
}

/** @param {Phrase[]} sentences */
const paragraph = (sentences) => sentences.map(word).join(" ");

/** A name or a note must not become a link, a tag or a heading. @param {string} text */
const asMarkdown = (text) =>
  text
    .replace(/\s*[\r\n]\s*/g, " ")
    .trim()
    .replace(/[\\`*_[\]<>#|~&]|^[-+=]|(?<=^\d+)[.)]/g, "\\$&");

/** @param {LooseEndView} end */
function taskOf({ kind, name, settled, note }) {
  const label = say("end.label", { name, kind: say(`end.kind.${kind}`) });
  const under = note ? `\n  - ${asMarkdown(say("loss.note", { text: note }))}` : "";
  return `- [${settled ? "x" : " "}] ${asMarkdown(label)}${under}`;
}

/** @param {LogEntry} entry */
function sectionOf(entry) {
  const headline = asMarkdown(word(entry.headline));
  const where = [moment(entry.time), word(entry.scene), word(entry.title)].filter(Boolean).join(" · ");
  // A loss's own line and its note are with the loose ends, unless it was undone.
  const loss = entry.loss.filter(({ key }) => entry.void || key.startsWith("loss.hint"));
  return [
    `## ${entry.void ? `~~${headline}~~ ${asMarkdown(say("card.void"))}` : headline}`,
    `*${asMarkdown(where)}*`,
    ...[entry.story, entry.details, loss].map((sentences) => asMarkdown(paragraph(sentences))),
    entry.ends.map(taskOf).join("\n"),
  ];
}

/** Every retreat that the query finds, with its secrets. @param {{unsettled: boolean, search: string}} query */
export async function downloadLog({ unsettled, search }) {
  const entries = await everyPage({ type: "ask_log", unsettled, search });
  const blocks = [`# ${say("window.log")}`, say("log.gm_only"), ...entries.flatMap(sectionOf)];
  downloadText("retreat-log.md", `${blocks.filter(Boolean).join("\n\n")}\n`);
}

/** @param {string} tag @param {string} text */
const element = (tag, text) => (text ? `<${tag}>${disarmed(foundry.utils.escapeHTML(text))}</${tag}>` : "");

/** @param {Recap} recap */
const htmlOf = ({ headline, story, details }) =>
  element("h2", word(headline)) + element("p", paragraph(story)) + element("p", paragraph(details));

/** @param {string} date As a date field gives it. With none, the recap is of every retreat. */
export async function writeRecap(date) {
  const since = new Date(date ? `${date}T00:00` : 0);
  if (Number.isNaN(since.getTime()) || since.getTime() > Date.now()) return notify("info", say("recap.none"));
  /** @type {Recap[]} */
  const recaps = await everyPage({ type: "ask_recap", since: new Date(Math.max(+since, 0)).toISOString() });
  if (!recaps.length) return notify("info", say("recap.none"));
  const name = [...new Set([recaps[0], recaps[recaps.length - 1]].map(({ time }) => day(time)))].join(" – ");
  const written = await addRecap(say("recap.journal"), { name, html: recaps.map(htmlOf).join("") });
  if (!written) notify("warn", say("recap.stopped"));
}
