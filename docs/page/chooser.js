// The choice of a file and of a puzzle in it, and the list of that file's bad puzzles.

/** @import { BadPuzzle, Desk, Survey } from "./types.js" */
import { andMore, counted, find, make } from "./dom.js";
import { Engine } from "./engine.js";
import { PASTED } from "./types.js";

export class Chooser {
  #files = find("#files", HTMLSelectElement);
  #number = find("#puzzle-number", HTMLInputElement);
  #survey = find("#survey", HTMLElement);
  #engine = new Engine();
  #onPuzzle;
  #index = 0;
  #puzzles = 0;
  /** @type {unknown[]} What the list of bad puzzles depends on. */
  #surveyed = [];

  /**
   * @param {object} handlers
   * @param {(current: number) => void} handlers.onFile
   * @param {(index: number, line?: number) => void} handlers.onPuzzle
   */
  constructor({ onFile, onPuzzle }) {
    this.#onPuzzle = onPuzzle;
    this.#files.addEventListener("change", () => onFile(this.#files.selectedIndex));
    this.#number.addEventListener("change", () => this.#goTo(Math.trunc(Number(this.#number.value)) - 1));
    find("#previous-puzzle", HTMLElement).addEventListener("click", () => this.#goTo(this.#index - 1));
    find("#next-puzzle", HTMLElement).addEventListener("click", () => this.#goTo(this.#index + 1));
  }

  /**
   * @param {Desk} desk
   * @param {number} puzzles The number of puzzles in its current file.
   */
  show(desk, puzzles) {
    const { files, current, index } = desk;
    [this.#index, this.#puzzles] = [index, puzzles];
    if (puzzles > 0 && index >= puzzles) queueMicrotask(() => this.#goTo(index));
    const names = files.map(({ name }) => (name === PASTED ? "typed text" : name));
    this.#files.replaceChildren(...names.map((name, at) => new Option(name, "", false, at === current)));
    [this.#number.max, this.#number.value] = [String(puzzles), String(index + 1)];
    find("#puzzle-count", HTMLElement).textContent = `of ${puzzles.toLocaleString("en")}`;
    find("#puzzle-choice", HTMLElement).hidden = this.#survey.hidden = puzzles < 2;
    find("#file-choice", HTMLElement).hidden = files.length < 2;
    find("#chooser", HTMLElement).hidden = puzzles < 2 && files.length < 2;
    this.#check(desk, puzzles);
  }

  /** @param {number} index */
  #goTo(index) {
    this.#index = Math.max(0, Math.min(index, this.#puzzles - 1));
    this.#onPuzzle(this.#index);
  }

  /**
   * @param {Desk} desk
   * @param {number} puzzles
   */
  async #check({ files, current, options, carried }, puzzles) {
    const subject = [files, current, options, carried, puzzles];
    if (subject.every((part, at) => part === this.#surveyed[at])) return;
    this.#surveyed = subject;
    if (puzzles < 2) return this.#engine.cancel();
    const say = (/** @type {string} */ words) => this.#survey.replaceChildren(make("p", { className: "quiet" }, words));
    say("The other puzzles are being checked…");
    const job = { file: files[current], attached: files.toSpliced(current, 1), options, carried };
    const outcome = await this.#engine.call("survey", job);
    if (!outcome.isDone) return outcome.failure && say("The other puzzles were not checked.");
    if (outcome.value.count === 0) return say(`All ${counted(puzzles, "puzzle")} can be solved.`);
    this.#list(outcome.value);
  }

  /** @param {Survey} survey */
  #list({ first, count }) {
    const item = (/** @type {BadPuzzle} */ { index, line, reason }) => {
      const place = `Puzzle ${(index + 1).toLocaleString("en")}${line ? `, line ${line}` : ""}`;
      const link = make("button", { className: "link", onclick: () => this.#onPuzzle(index, line) }, place);
      return make("li", {}, link, `: ${reason}`);
    };
    const heading = make("strong", {}, `${counted(count, "puzzle")} ${count === 1 ? "has" : "have"} a fault`);
    const list = make("div", { className: "bad" }, make("ul", {}, ...first.map(item)), andMore(count - first.length));
    const note = make("div", { className: "note" }, heading, list);
    note.dataset.tone = "error";
    this.#survey.replaceChildren(note);
  }
}
