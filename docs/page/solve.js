// The Solve tab: its files, its options and its edits, as changes to the history.

/** @import { WorkHistory } from "./history.js" */
/** @import { Change, Desk, Format, Input, Job, Position } from "./types.js" */
import { Chooser } from "./chooser.js";
import { find, make } from "./dom.js";
import { Engine } from "./engine.js";
import { EMPTY_GRID, EXAMPLES } from "./examples.js";
import { showNotes } from "./notes.js";
import { OptionsForm, SOLVING_CONTROLS, readingControls, withOption } from "./options.js";
import { Result } from "./result.js";
import { Source, inputOf } from "./source.js";

export class Solve {
  #history;
  #form;
  #result;
  #source = new Source(find("#source", HTMLElement), find("#solve", HTMLElement), {
    takesSeveral: true,
    onTyped: (input, cause, isNew) => {
      const { files, current } = this.#desk;
      this.#change({ files: files.with(current, input), ...(isNew && this.#forAnotherFile()) }, cause);
    },
    onOpen: (files) => this.open(files),
  });
  #chooser = new Chooser({
    onFile: (current) => this.#history.turnTo("solve", { current, ...this.#forAnotherFile() }),
    onPuzzle: (index, line) => {
      this.#history.turnTo("solve", { index });
      if (line) this.#source.selectLine(line);
    },
  });
  #examples = find("#examples", HTMLSelectElement);
  #editNotes = find("#edit-notes", HTMLElement);
  #editor = new Engine();
  /** @type {Desk | undefined} */
  #shown;
  /** @type {Promise<void> | undefined} */
  #reading;
  /** Each edit waits for the one before, whose text it changes. */
  edits = Promise.resolve();

  /**
   * @param {WorkHistory} history
   * @param {Format[]} formats
   */
  constructor(history, formats) {
    this.#history = history;
    /** @type {import("./options.js").OnOption} */
    const onOption = (key, text, cause) => {
      const { options, carried } = this.#desk;
      this.#change({ options: withOption(options, key, text), carried: carried.filter((it) => it !== key) }, cause);
    };
    this.#form = new OptionsForm(
      find("#solve-options", HTMLDetailsElement),
      { ...readingControls(formats), ...SOLVING_CONTROLS },
      { onOption, onReset: () => this.#change({ options: {}, carried: [] }) },
    );
    this.#result = new Result(formats, this.#form, {
      onOption,
      onEdit: (at, change) => (this.edits = this.edits.then(() => this.#edit(at, change))),
      onRead: (file) => {
        this.#chooser.show(this.#desk, file?.puzzles ?? 0);
        this.#showSetAside(file?.setAside ?? []);
      },
      caughtUp: () => this.edits.then(() => this.work()),
    });
    this.#examples.append(...Object.keys(EXAMPLES).map((name) => new Option(name)));
    this.#examples.addEventListener("change", () => {
      if (this.#examples.value) this.open([inputOf(EXAMPLES[this.#examples.value])]);
    });
    find("#empty-grid", HTMLElement).addEventListener("click", async () => {
      this.open([inputOf(EMPTY_GRID)]);
      await this.work();
      this.#result.board.beginTyping();
    });
    addEventListener("paste", (event) => {
      const isInField = event.target instanceof Element && event.target.matches("textarea, input:read-write");
      if (history.now.mode === "solve" && !isInField) this.#source.paste(event);
    });
  }

  get #desk() {
    return this.#history.now.solve;
  }

  /** What a link to this tab gives away. */
  get linked() {
    if (this.#result.hasTable) return "the whole table, with every row and column";
    return this.#desk.files.length > 1 ? "all the open files" : "the whole text that is open";
  }

  /** @param {Input[]} files */
  open(files) {
    this.#change({ files, current: 0, ...this.#forAnotherFile() });
  }

  /** Fills in the fields from the history. The result is out of date until `work` is called. */
  show() {
    const desk = this.#desk;
    if (desk === this.#shown) return;
    [this.#shown, this.#reading] = [desk, undefined];
    this.#source.show(desk.files[desk.current]);
    this.#form.show(desk.options);
    this.#examples.value = Object.keys(EXAMPLES).find((name) => EXAMPLES[name] === this.#source.text) ?? "";
    this.#editNotes.replaceChildren();
    this.#result.outdate(desk.options);
  }

  /** Opens what is shown, unless that has been done. The promise is kept once the puzzle has been read. */
  work() {
    return (this.#reading ??= this.#result.open(this.#job()));
  }

  /**
   * @param {Partial<Desk>} changes
   * @param {Event} [cause]
   */
  #change(changes, cause) {
    this.#history.change("solve", changes, cause);
  }

  /** The options stay, but they were meant for an earlier file, so the module may set them aside. */
  #forAnotherFile() {
    return { index: 0, carried: Object.keys(this.#desk.options) };
  }

  /** @returns {Job} */
  #job() {
    const { files, current, index, options, carried } = this.#desk;
    return { file: files[current], attached: files.toSpliced(current, 1), index, options, carried };
  }

  /** @param {string[]} keys */
  #showSetAside(keys) {
    const onclick = () => this.#change({ carried: this.#desk.carried.filter((key) => !keys.includes(key)) });
    const pointers = keys.flatMap((key, at) => [at ? ", " : "", this.#form.pointerTo(key) ?? key]);
    const anyway = make("button", { className: "link", onclick }, "Use anyway");
    const words = ["These options do not fit this file, and are set aside: ", ...pointers, ". ", anyway];
    find("#set-aside", HTMLElement).replaceChildren(...(keys.length ? words : []));
  }

  /**
   * @param {Position} at
   * @param {Change} change
   */
  async #edit(at, change) {
    const desk = this.#desk;
    const outcome = await this.#editor.call("edit", { job: this.#job(), at, change });
    if (desk !== this.#desk) return;
    if (!outcome.isDone) return showNotes(this.#editNotes, [outcome.failure], this.#form);
    const { text, keptOptions, lost } = outcome.value;
    if (text === this.#source.text) return;
    if (desk.files.length > 1) lost.unshift("the other files");
    const options = Object.fromEntries(Object.entries(desk.options).filter(([key]) => keptOptions.includes(key)));
    const carried = desk.carried.filter((key) => key in options);
    const warnings = [...this.#editNotes.querySelectorAll("[data-tone=warning]")];
    this.#change({ files: [inputOf(text)], current: 0, index: 0, options, carried });
    // The warning outlasts the edits that follow, which may be typed before it can be read.
    this.#editNotes.append(...warnings);
    const message = `The edit left out ${new Intl.ListFormat("en-GB").format(lost)}. Undo brings that back.`;
    if (lost.length) showNotes(this.#editNotes, [{ severity: "warning", message }]);
  }
}
