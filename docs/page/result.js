// The card that shows one puzzle: its summary, its table, its three views, and its downloads.

/** @import { Change, Format, Job, Note, Opened, Options, Position } from "./types.js" */
/** @import { OnOption, OptionsForm } from "./options.js" */
import { Backtracker } from "./backtracker.js";
import { Board } from "./board.js";
import { find } from "./dom.js";
import { Download } from "./download.js";
import { Engine } from "./engine.js";
import { Explanation } from "./explanation.js";
import { showNotes } from "./notes.js";
import { showSummary } from "./summary.js";
import { TablePanel, showMatches } from "./table.js";
import { Tabs } from "./tabs.js";
import { PASTED } from "./types.js";

/** Parts that come within so many milliseconds are shown together, so that the picture does not flicker. */
const GATHERING = 80;

export class Result {
  #card = find("#result", HTMLElement);
  #engine = new Engine();
  #views = { backtracker: new Backtracker(), explanation: new Explanation() };
  #tabs = new Tabs(find("#view-tabs", HTMLElement), () => this.#loadView());
  #which = find("#download-which", HTMLSelectElement);
  #table;
  #download;
  #form;
  #onRead;
  #timer = 0;
  /** @type {Opened} */
  #shown = {};
  /** @type {Job | undefined} */
  #job;

  /**
   * @param {Format[]} formats
   * @param {OptionsForm} form
   * @param {object} handlers
   * @param {OnOption} handlers.onOption
   * @param {(at: Position, change: Change) => void} handlers.onEdit
   * @param {(file: Opened["file"]) => void} handlers.onRead
   * @param {() => Promise<void>} handlers.caughtUp Waits until the latest change has been read.
   */
  constructor(formats, form, { onOption, onEdit, onRead, caughtUp }) {
    this.#form = form;
    this.#onRead = onRead;
    this.#table = new TablePanel(onOption);
    this.board = new Board(onEdit);
    const isSolved = () => find("#download-what", HTMLSelectElement).value === "solution";
    this.#download = new Download(find("#download", HTMLElement), formats, {
      form,
      caughtUp,
      stem: () => this.#stem() + (isSolved() ? "-solved" : ""),
      write: async (engine, format) => {
        if (!this.#job) return { isDone: false };
        const job = { ...this.#job, index: this.#isOfOne() ? this.#job.index : undefined };
        // The matches of a table are saved in the order in which they are shown.
        if (this.hasTable && isSolved()) job.options = { ...job.options, fewest: "on" };
        return engine.call("write", { job, target: { format }, solved: isSolved() });
      },
    });
  }

  get hasTable() {
    return this.#shown.table !== undefined;
  }

  /**
   * Stops all work on the old puzzle, which stays in view until the next has been read.
   * @param {Options} options
   */
  outdate(options) {
    this.#job = undefined;
    this.#engine.cancel();
    this.#card.ariaBusy = "true";
    this.#card.classList.add("stale");
    this.#table.showOptions(options);
    this.#download.clearNotes();
    this.#stopGathering();
    this.#loadView();
  }

  /**
   * The promise is kept as soon as the puzzle is shown, which may be long before it is solved.
   * @param {Job} job
   * @returns {Promise<void>}
   */
  open(job) {
    return new Promise((onShown) => this.#follow(job, onShown).then(onShown));
  }

  /**
   * @param {Job} job
   * @param {() => void} onShown
   */
  async #follow(job, onShown) {
    /** @type {Opened} */
    let opened = {};
    if (job.file.bytes.length === 0) return this.#end(opened);
    this.#job = job;
    this.#loadView();
    const show = () => {
      this.#show(opened);
      onShown();
    };
    const outcome = await this.#engine.call("open", job, (part) => {
      opened = { ...opened, ...part };
      if (opened.puzzle) this.#timer ||= setTimeout(show, GATHERING);
    });
    if (outcome.isDone) this.#end(opened);
    else if (outcome.failure) this.#end(opened, outcome.failure);
  }

  /**
   * @param {Opened} opened
   * @param {Note} [failure]
   */
  #end(opened, failure) {
    this.#show(opened, failure);
    this.#card.ariaBusy = "false";
  }

  #stopGathering() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /**
   * @param {Opened} opened
   * @param {Note} [failure]
   */
  #show(opened, failure) {
    const [before, { file, table, puzzle, matches, answer }] = [this.#shown, opened];
    this.#shown = opened;
    this.#stopGathering();
    this.#card.classList.remove("stale");
    if (!file || file !== before.file) this.#onRead(file);
    showSummary(opened, failure);
    showNotes(find("#notes", HTMLElement), [failure, answer?.notes, file?.notes], this.#form);
    this.#table.show(table);
    showMatches(matches);
    this.board.show(opened);
    this.#offerDownloads(opened);
    find("#views", HTMLElement).hidden = !puzzle;
    if (!puzzle) return;
    this.#tabs.offer("backtracker", puzzle.facts.hasSearch);
    this.#tabs.offer("explanation", puzzle.facts.hasExplanation);
    const isListed = ["limit", "count", "count_max"].some((key) => this.#job?.options[key]);
    const { kind } = puzzle.facts;
    const needsText = isListed || !(puzzle.picture || kind === "subset-sum");
    if (needsText || kind !== before.puzzle?.facts.kind) find("#answer-text", HTMLDetailsElement).open = needsText;
  }

  /**
   * A collection can be downloaded even while one of its bad puzzles is shown.
   * @param {Opened} opened
   */
  #offerDownloads({ file, puzzle }) {
    const [panel, kind] = [find("#download", HTMLElement), puzzle?.facts.kind ?? file?.kind];
    const isCollection = (file?.puzzles ?? 0) > 1;
    panel.hidden = !kind;
    panel.classList.toggle("pinned", isCollection);
    this.#which.hidden = !isCollection;
    this.#which.options[0].disabled = !puzzle;
    if (kind && !puzzle) this.#which.value = "all";
    if (kind) this.#download.offer((format) => format.kinds.includes(kind), "text");
  }

  #loadView() {
    for (const [name, view] of Object.entries(this.#views)) {
      view.clear();
      if (this.#job && name === this.#tabs.current) view.load(this.#job, this.#form);
    }
  }

  #isOfOne() {
    return !this.#which.hidden && this.#which.value === "one";
  }

  #stem() {
    const name = this.#job?.file.name ?? PASTED;
    const stem = name === PASTED ? (this.#shown.file?.kind ?? "puzzle") : name.replace(/(\.[^.]+)?(\.gz)?$/i, "");
    return this.#isOfOne() ? `${stem}-${(this.#job?.index ?? 0) + 1}` : stem;
  }
}
