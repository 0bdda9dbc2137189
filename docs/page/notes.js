// Errors, warnings and losses. Where the command's hint names a flag, this one leads to a control.

/** @import { Note, Notes } from "./types.js" */
/** @import { OptionsForm } from "./options.js" */
import { andMore, make } from "./dom.js";
import { PASTED } from "./types.js";

const SEVERITIES = { note: "Note", warning: "Warning", negative: "No solution", error: "Error" };

/**
 * The hints that stand in for those options of the command which have no control here.
 * @type {Record<string, string>}
 */
const OWN_HINTS = {
  out_dir: "download one puzzle at a time, or choose a format that holds several",
  to: "download its Solution, or its Puzzle as toml or json",
  per_page: "put fewer puzzles on a page",
  font: "press Print, which uses your browser’s fonts and can save a PDF too",
};

/**
 * @param {HTMLElement} list
 * @param {(Notes | Note | undefined)[]} given
 * @param {OptionsForm} [form] The options that hints lead to.
 */
export function showNotes(list, given, form) {
  const groups = given.filter((it) => it !== undefined).map((it) => ("first" in it ? it : { first: [it], more: 0 }));
  const notes = new Map(groups.flatMap((group) => group.first).map((note) => [JSON.stringify(note), note]));
  list.replaceChildren(...[...notes.values()].map((note) => noteElement(note, form)));
  list.append(andMore(Math.max(0, ...groups.map((group) => group.more))));
}

/**
 * @param {Note} note
 * @param {OptionsForm} [form]
 */
function noteElement(note, form) {
  const unused = note.inapplicable && form?.pointerTo(note.inapplicable);
  const words = unused ? ["the option ", unused, " applies to no puzzle here"] : [note.message];
  const line = note.line && `line ${note.line}`;
  const place = [note.path !== PASTED && note.path, line, note.column && `column ${note.column}`].filter(Boolean);
  const heading = SEVERITIES[note.severity] + (place.length ? ` in ${place.join(", ")}` : "");
  const element = make("div", { className: "note" }, make("p", {}, make("strong", {}, `${heading}: `), ...words));
  element.dataset.tone = note.severity;
  if (note.excerpt) {
    const [before, [fault = " ", ...after]] = note.excerpt;
    element.append(make("pre", { className: "excerpt" }, before, make("mark", {}, fault), after.join("")));
  }
  element.append(hintElement(note.hint ?? [], form));
  return element;
}

/**
 * @param {string[]} pieces
 * @param {OptionsForm} [form]
 */
export function hintElement(pieces, form) {
  const own = pieces.map((piece, at) => at % 2 && OWN_HINTS[piece]).find(Boolean);
  const words = own
    ? [own]
    : pieces.map((piece, at) => (at % 2 ? (form?.pointerTo(piece) ?? `the command’s option “${piece}”`) : piece));
  return make("p", { className: "hint" }, ...(words.length ? ["Hint: ", ...words] : []));
}
