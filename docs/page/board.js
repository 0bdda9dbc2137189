// The picture of a puzzle, with a cursor to edit it by pointer or by keyboard.

/** @import { Change, Facts, Opened, Picture, Position } from "./types.js" */
import { find, make } from "./dom.js";
import { cellsIn, cutOffWords, markCells, pictureElement } from "./picture.js";

/** @type {Record<string, string>} */
const HELP = {
  maze: "Click the maze to change it, or use the arrow keys and Space.",
  sudoku: "Choose a cell, then type clues. Space leaves a cell blank.",
  queens: "This is the first solution.",
};

/** @type {Record<string, Position>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  #element = find("#board", HTMLElement);
  #keypad = find("#keypad", HTMLElement);
  #status = find("#cursor", HTMLElement);
  #showsSolution = find("#show-solution", HTMLInputElement);
  #onEdit;
  /** @type {Opened} */
  #opened = {};
  /** @type {Picture | undefined} */
  #drawn;
  /** @type {Position | undefined} */
  #at;
  /** @type {Position[]} The cells that were typed one after another, which Backspace goes back through. */
  #typed = [];

  /** @param {(at: Position, change: Change) => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    this.#showsSolution.addEventListener("change", () => this.show(this.#opened));
    this.#element.addEventListener("click", (event) => this.#click(event));
    this.#element.addEventListener("keydown", (event) => this.#press(event));
    this.#element.addEventListener("focus", () => {
      if (this.#element.matches(":focus-visible")) this.#moveTo(this.#at ?? [0, 0]);
    });
  }

  /** The facts of a puzzle that can be edited. */
  get #facts() {
    const facts = this.#opened.puzzle?.facts;
    return facts?.cells && facts.size && { ...facts, cells: facts.cells, size: facts.size };
  }

  get #svg() {
    return this.#element.querySelector("svg");
  }

  /** @param {Opened} opened */
  show(opened) {
    const [before, { puzzle, solution, answer }] = [this.#facts, opened];
    this.#opened = opened;
    const facts = this.#facts;
    const picture = (this.#showsSolution.checked && solution?.picture) || puzzle?.picture || solution?.picture;
    if (picture !== this.#drawn) this.#draw(picture);
    if (`${before?.kind} ${before?.size}` !== `${facts?.kind} ${facts?.size}`) this.#offerTools(facts);
    find("#solution-choice", HTMLElement).hidden = !puzzle?.picture;
    const hasHelp = facts ?? (puzzle?.facts.kind === "queens" && answer?.status === "solved" && picture);
    find("#board-help", HTMLElement).textContent = hasHelp && puzzle ? HELP[puzzle.facts.kind] : "";
    if (this.#svg) markCells(this.#svg, "fault", facts?.clashes ?? []);
    this.#showCursor();
  }

  /** @param {Picture} [picture] */
  #draw(picture) {
    this.#drawn = picture;
    this.#element.replaceChildren(picture ? pictureElement(picture) : "");
    find("#rules", HTMLElement).textContent = this.#svg && cutOffWords(this.#svg);
  }

  /** Puts the cursor on the first cell. The solution is hidden, since it would fill every cell that is still to come. */
  beginTyping() {
    this.#showsSolution.checked = false;
    this.show(this.#opened);
    this.#moveTo([0, 0]);
    this.#element.focus();
  }

  /** @param {Facts} [facts] */
  #offerTools(facts) {
    [this.#at, this.#typed] = [undefined, []];
    for (const [name, value] of Object.entries({ tabindex: "0", role: "application", "aria-label": "Board" })) {
      if (facts) this.#element.setAttribute(name, value);
      else this.#element.removeAttribute(name);
    }
    find("#maze-tools", HTMLElement).hidden = facts?.kind !== "maze";
    this.#keypad.hidden = facts?.kind !== "sudoku";
    const side = this.#keypad.hidden ? 0 : (facts?.size?.[0] ?? 0);
    const key = (/** @type {number} */ clue) =>
      make("button", { onclick: () => this.#type(clue) }, String(clue || "Blank"));
    this.#keypad.replaceChildren(...Array.from({ length: side }, (_, at) => key(at + 1)), key(0));
  }

  /**
   * Says whether there is such a cell.
   * @param {Position} at
   * @param {Position[]} typed
   */
  #moveTo(at, typed = []) {
    const size = this.#facts?.size;
    if (!size || !at.every((place, axis) => place >= 0 && place < size[axis])) return false;
    [this.#at, this.#typed] = [at, typed];
    this.#showCursor();
    return true;
  }

  #showCursor() {
    const [svg, facts, at] = [this.#svg, this.#facts, this.#at];
    this.#status.textContent = "";
    if (!svg || !facts || !at) return;
    markCells(svg, "cursor", [at]);
    const [[row, col], value] = [at, facts.cells[at[0] * facts.size[1] + at[1]]];
    this.#status.textContent =
      facts.kind === "maze"
        ? `${row},${col} is ${value ? "wall" : "open"}.`
        : `r${row + 1}c${col + 1} is ${value || "blank"}.`;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (!this.#svg) return;
    const { left, top, size } = cellsIn(this.#svg);
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.#svg.getScreenCTM()?.inverse());
    const isOnCell = this.#moveTo([Math.floor((y - top) / size), Math.floor((x - left) / size)]);
    if (isOnCell && this.#facts?.kind === "maze") this.#edit(this.#tool());
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = this.#actionFor(event.key);
    if (action) event.preventDefault();
    action?.();
  }

  /**
   * @param {string} key
   * @returns {(() => unknown) | undefined}
   */
  #actionFor(key) {
    const [arrow, [row, col]] = [ARROWS[key], this.#at ?? [0, 0]];
    if (arrow) return () => this.#moveTo([row + arrow[0], col + arrow[1]]);
    if (this.#facts?.kind === "maze") {
      /** @type {Record<string, Change>} */
      const changes = { " ": this.#tool(), enter: this.#tool(), s: "start", g: "goal" };
      const change = changes[key.toLowerCase()];
      return change && (() => this.#edit(change));
    }
    if (key === "Delete") return () => this.#edit({ clue: 0 });
    if (key === "Backspace") return () => this.#takeBack();
    const clue = " .".includes(key) ? 0 : key.length === 1 ? parseInt(key, 36) : NaN;
    return clue <= (this.#facts?.size[0] ?? 0) ? () => this.#type(clue) : undefined;
  }

  /**
   * Sets a clue, and moves on to the next cell in reading order.
   * @param {number} clue
   */
  #type(clue) {
    this.#edit({ clue });
    if (!this.#at) return;
    const [[row, col], typed] = [this.#at, [...this.#typed, this.#at]];
    if (!this.#moveTo([row, col + 1], typed) && !this.#moveTo([row + 1, 0], typed)) this.#typed = typed;
  }

  #takeBack() {
    const last = this.#typed.at(-1);
    if (last) this.#moveTo(last, this.#typed.slice(0, -1));
    this.#edit({ clue: 0 });
  }

  #tool() {
    return /** @type {Change} */ (find("#maze-tools :checked", HTMLInputElement).value);
  }

  /** @param {Change} change */
  #edit(change) {
    if (this.#at) this.#onEdit(this.#at, change);
    else this.#status.textContent = "Choose a cell first.";
  }
}
