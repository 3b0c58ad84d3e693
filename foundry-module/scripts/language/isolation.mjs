// Keeps a name in a right-to-left script, or one with a mark that reverses text, from reordering the words
// around it. Unicode's isolates do this in titles, options and notices too, where markup cannot.

const [ISOLATE, END] = ["\u2068", "\u2069"];
const OPENS = /[\u2066-\u2068]/;
const REORDERS =
  /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** @param {string} line */
function isolateLine(line) {
  let balanced = "";
  let depth = 0;
  let exposed = false;
  for (const character of line) {
    // A stray end would close our own isolate early.
    if (character === END && !depth) continue;
    if (character === END) depth--;
    else if (OPENS.test(character)) depth++;
    else if (!depth) exposed ||= REORDERS.test(character);
    balanced += character;
  }
  balanced += END.repeat(depth);
  return exposed ? ISOLATE + balanced + END : balanced;
}

/**
 * Text that can reorder nothing is left as it is, and so is a sentence whose names are already isolated.
 * A line break ends an isolate, so each line gets its own.
 * @param {string} text
 */
export const isolate = (text) =>
  REORDERS.test(text) ? text.replace(/[^\n\r\u0085\u2029]+/g, isolateLine) : text;
