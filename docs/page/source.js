// A box for one input, which may be typed, pasted, opened in a dialog or dropped.

/** @import { Input } from "./types.js" */
import { textOfGrids } from "./clipboard.js";
import { make } from "./dom.js";
import { isExample } from "./examples.js";
import { showNotes } from "./notes.js";
import { PASTED } from "./types.js";

export const MOST_BYTES = 16 << 20;
const MOST_FILES = 200;
/** A text area with more than this makes typing crawl. */
const MOST_SHOWN_BYTES = 200_000;

const INVITATION = "Paste or type here, or drop files";
const UNSHOWN = "This file is open, but it is\ntoo long to show, or is not text.\nPress Clear to type here again.";

/**
 * @param {string} text
 * @param {string} name
 * @returns {Input}
 */
export function inputOf(text, name = PASTED) {
  return { name, bytes: new TextEncoder().encode(text) };
}

/** @param {Input} input */
function textOf({ bytes }) {
  const text = bytes.length <= MOST_SHOWN_BYTES ? new TextDecoder().decode(bytes) : undefined;
  return text === undefined || /[^\P{Cc}\t\r\n]|\uFFFD/u.test(text) ? undefined : text;
}

export class Source {
  #area = make("textarea", { wrap: "off", spellcheck: false, autocapitalize: "off", placeholder: INVITATION });
  #name = make("span", { className: "quiet", dir: "auto" });
  #notes = make("div", { className: "notes", ariaLive: "polite" });
  #input = inputOf("");
  #replacesAll = false;
  #handlers;

  /**
   * @param {HTMLElement} element Its `data-label` is the label.
   * @param {HTMLElement} dropZone
   * @param {object} handlers
   * @param {boolean} handlers.takesSeveral
   * @param {(input: Input, cause: Event, isNew: boolean) => void} handlers.onTyped A new text keeps none of the old one.
   * @param {(inputs: Input[]) => void} handlers.onOpen These take the place of all that was open.
   */
  constructor(element, dropZone, handlers) {
    this.#handlers = handlers;
    this.#area.id = `${element.id}-text`;
    const label = make("label", { htmlFor: this.#area.id }, element.dataset.label ?? "");
    const dialog = make("input", { type: "file", multiple: handlers.takesSeveral, hidden: true });
    const open = make("button", { onclick: () => dialog.click() }, handlers.takesSeveral ? "Open files" : "Open file");
    const clear = make("button", { onclick: () => this.#clear() }, "Clear");
    element.append(make("div", { className: "row" }, label, this.#name, clear, open, dialog), this.#area, this.#notes);

    dialog.addEventListener("change", () => {
      this.#take([...(dialog.files ?? [])]);
      dialog.value = "";
    });
    this.#area.addEventListener("beforeinput", () => (this.#replacesAll = this.#isAllSelected()));
    this.#area.addEventListener("input", (event) => this.#typed(event, this.#replacesAll));
    this.#area.addEventListener("paste", (event) => this.paste(event));
    this.#acceptDrops(dropZone);
  }

  get text() {
    return this.#area.value;
  }

  /** @param {Input} input */
  show(input) {
    this.#notes.replaceChildren();
    this.#name.textContent = input.name === PASTED ? "" : input.name;
    if (input === this.#input) return;
    this.#input = input;
    const [area, before, text] = [this.#area, this.#area.value, textOf(input)];
    area.value = text ?? "";
    area.readOnly = text === undefined;
    area.placeholder = area.readOnly ? UNSHOWN : INVITATION;
    // After Undo, typing goes on where the text changed.
    const after = area.value;
    let [old, caret] = [before.length, after.length];
    while (old > 0 && caret > 0 && before[old - 1] === after[caret - 1]) [old, caret] = [old - 1, caret - 1];
    area.setSelectionRange(caret, caret);
  }

  /** @param {number} line It counts from 1. */
  selectLine(line) {
    const [area, lines] = [this.#area, this.#area.value.split("\n")];
    if (area.readOnly || line > lines.length) return;
    const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
    area.focus({ preventScroll: true });
    area.setSelectionRange(start, start + lines[line - 1].length);
    area.scrollTo(0, (line - 0.5) * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2);
  }

  /**
   * A paste goes in at the caret only if the box holds the visitor's own text. Otherwise it replaces what is open.
   * @param {ClipboardEvent} event
   */
  paste(event) {
    const [area, data] = [this.#area, event.clipboardData];
    if (!data) return;
    const text = textOfGrids(data.getData("text/html")) ?? data.getData("text");
    event.preventDefault();
    if (!text) return this.#take([...data.files]);
    const isInserted = event.target === area && !area.readOnly && !isExample(area.value);
    if (!isInserted || text.length > MOST_SHOWN_BYTES) return this.#openPasted(inputOf(text));
    const isNew = this.#isAllSelected();
    area.setRangeText(text, area.selectionStart, area.selectionEnd, "end");
    this.#typed(event, isNew);
  }

  #isAllSelected() {
    const { value, selectionStart, selectionEnd } = this.#area;
    return (value.slice(0, selectionStart) + value.slice(selectionEnd)).trim() === "";
  }

  /**
   * A new text is no longer the file, whose extension would otherwise decide how it is read.
   * @param {Event} cause
   * @param {boolean} isNew
   */
  #typed(cause, isNew) {
    // A browser may tell of one insertion several times, once for each of its lines.
    if (this.#area.value === textOf(this.#input)) return;
    this.#input = inputOf(this.#area.value, isNew ? PASTED : this.#input.name);
    this.#handlers.onTyped(this.#input, cause, isNew);
  }

  #clear() {
    this.#handlers.onOpen([inputOf("")]);
    this.#area.focus();
  }

  /** @param {HTMLElement} zone */
  #acceptDrops(zone) {
    zone.addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.#area.classList.add("dropping");
    });
    zone.addEventListener("dragleave", () => this.#area.classList.remove("dropping"));
    zone.addEventListener("drop", (event) => {
      this.#area.classList.remove("dropping");
      this.#take([...(event.dataTransfer?.files ?? [])]);
    });
  }

  /** @param {Input} input */
  #openPasted(input) {
    if (this.#admits([input.bytes.length])) this.#handlers.onOpen([input]);
  }

  /** @param {File[]} files */
  async #take(files) {
    if (files.length === 0 || !this.#admits(files.map((file) => file.size))) return;
    const read = async (/** @type {File} */ file) => ({
      name: file.name,
      bytes: new Uint8Array(await file.arrayBuffer()),
    });
    await Promise.all(files.map(read)).then(this.#handlers.onOpen, () =>
      this.#refuse("the page cannot read a folder, or one of these files"),
    );
  }

  /** @param {number[]} sizes The size of each file, in bytes. */
  #admits(sizes) {
    const { takesSeveral } = this.#handlers;
    if (sizes.length > (takesSeveral ? MOST_FILES : 1)) {
      return this.#refuse(`this box takes ${takesSeveral ? `up to ${MOST_FILES} files` : "one file"} at a time`);
    }
    const total = sizes.reduce((sum, size) => sum + size);
    return total <= MOST_BYTES || this.#refuse(`the page takes up to ${MOST_BYTES >> 20} MiB at a time`);
  }

  /** @param {string} reason */
  #refuse(reason) {
    const hint = ["the puzzlekit command takes whole folders, and larger files"];
    showNotes(this.#notes, [{ severity: "error", message: `Nothing was opened, because ${reason}.`, hint }]);
    return false;
  }
}
