// The textbook search, step by step: the library's animation, held still at one moment after another.
// A search may have any length, so only one stretch of its steps is held at a time.

/** @import { Job } from "./types.js" */
/** @import { OptionsForm } from "./options.js" */
import { counted, find, make } from "./dom.js";
import { Engine } from "./engine.js";
import { showNotes } from "./notes.js";
import { cutOffWords, svgElement } from "./picture.js";
import { Player } from "./player.js";

/** As in src/render/picture/animation.rs, a step takes one frame, but a solution and the end take these. */
const FRAMES_OF_SOLUTION = 6;
const FRAMES_OF_END = 12;

const LOG_LINES = 6;

/**
 * @typedef {object} Stretch
 * @property {number} skipped The number of steps before it.
 * @property {string[]} lines A line for each of its steps.
 * @property {number[]} frames The frame that shows each number of its steps.
 * @property {number[]} solutions The steps at which it reaches a solution.
 * @property {number} solutionsBefore
 * @property {boolean} goesOn
 */

export class Backtracker {
  #panel = find("#backtracker", HTMLElement);
  #picture = find(".picture", HTMLElement, this.#panel);
  #log = find(".log", HTMLElement, this.#panel);
  #notes = find(".notes", HTMLElement, this.#panel);
  #progress = find(".progress", HTMLElement, this.#panel);
  #next = make("button", { onclick: () => this.#goToNextSolution() }, "Next solution");
  #player = new Player(find(".player", HTMLElement, this.#panel), {
    first: 0,
    speeds: [2, 10, 50, 500, 5000],
    speed: 10,
    buttons: [this.#next],
    onShow: (step) => this.#goTo(step),
    nextPause: (step) => this.#solutionAfter(step),
  });
  #engine = new Engine();
  /** @type {{ job: Job, form: OptionsForm } | undefined} */
  #subject;
  /** @type {Stretch | undefined} */
  #stretch;

  clear() {
    this.#engine.cancel();
    this.#player.clear();
    this.#stretch = undefined;
    [this.#picture, this.#log, this.#notes, this.#progress].forEach((element) => element.replaceChildren());
  }

  /**
   * @param {Job} job
   * @param {OptionsForm} form
   */
  load(job, form) {
    this.#subject = { job, form };
    this.#loadAfter(0);
  }

  /**
   * Says whether the stretch was loaded.
   * @param {number} skipped
   */
  async #loadAfter(skipped) {
    if (!this.#subject) return false;
    const outcome = await this.#engine.call("trace", { job: this.#subject.job, skip: skipped });
    showNotes(this.#notes, [outcome.isDone ? undefined : outcome.failure], this.#subject.form);
    if (!outcome.isDone) return false;
    const { animation, solutionsBefore, goesOn } = outcome.value;
    const lines = outcome.value.lines.split("\n").slice(0, -1);
    const areSolutions = lines.map((line) => /^ *solved/.test(line));
    let frame = 0;
    const frames = [0, ...areSolutions.map((isSolution) => (frame += isSolution ? FRAMES_OF_SOLUTION : 1))];
    const solutions = areSolutions.flatMap((isSolution, at) => (isSolution ? [skipped + at + 1] : []));
    this.#stretch = { skipped, lines, frames, solutions, solutionsBefore, goesOn };
    const svg = animation && svgElement(animation);
    if (svg) cutOffWords(svg);
    this.#picture.replaceChildren(svg ?? "");
    this.#player.extendTo(skipped + lines.length, goesOn);
    return true;
  }

  /**
   * Says whether the step is shown.
   * @param {number} step
   */
  async #goTo(step) {
    if (!this.#stretch) return false;
    const { skipped, lines } = this.#stretch;
    const isAhead = step > skipped + lines.length;
    if (isAhead || (skipped > 0 && step <= skipped)) {
      const room = isAhead ? LOG_LINES : Math.max(LOG_LINES, lines.length >> 1);
      if (!(await this.#loadAfter(Math.max(0, step - Math.min(room, lines.length))))) return false;
    }
    this.#show(step, this.#stretch);
    return true;
  }

  /** @param {number} step */
  #solutionAfter(step) {
    return this.#stretch?.solutions.find((solved) => solved > step);
  }

  /** Goes to the end if no solution is left. */
  async #goToNextSolution() {
    if (!this.#stretch || !this.#subject) return;
    this.#player.pause();
    const { skipped, lines, solutions, solutionsBefore, goesOn } = this.#stretch;
    const near = this.#solutionAfter(this.#player.step);
    if (near !== undefined || !goesOn) return this.#player.goTo(near ?? skipped + lines.length);
    const request = { job: this.#subject.job, solution: solutionsBefore + solutions.length + 1 };
    const outcome = await this.#engine.call("seek", request);
    if (!outcome.isDone) return showNotes(this.#notes, [outcome.failure], this.#subject.form);
    this.#player.extendTo(outcome.value, true);
    this.#player.goTo(outcome.value);
  }

  /**
   * @param {number} step
   * @param {Stretch} stretch
   */
  #show(step, { skipped, lines, frames, solutions, solutionsBefore, goesOn }) {
    const [svg, within] = [this.#picture.querySelector("svg"), step - skipped];
    // The depth of a step is shown by the picture, or else by its indentation.
    const recent = lines.slice(Math.max(0, within - LOG_LINES), within).map((line) => (svg ? line.trim() : line));
    const latest = recent.pop() ?? "Nothing has been tried yet.";
    this.#log.replaceChildren(...recent.map((line) => `${line}\n`), make("strong", {}, latest));

    const isOver = !goesOn && within === lines.length;
    const found = solutionsBefore + solutions.filter((solved) => solved <= step).length;
    // A search for every solution ends by taking everything back, so its last solution is shown instead.
    const pictured = (isOver && solutions.at(-1)) || step;
    this.#next.ariaDisabled = String(isOver);
    this.#progress.textContent = isOver
      ? `The search is over. It found ${found ? counted(found, "solution") : "no solution"}.`
      : solutions.includes(step)
        ? `This is solution ${found.toLocaleString("en")}.`
        : `The search has found ${found ? counted(found, "solution") : "no solution"} so far.`;
    if (svg && pictured !== step) this.#progress.append(" The board shows the last one.");

    const seconds = parseInt(svg?.querySelector("animate")?.getAttribute("dur") ?? "0") / 1000;
    svg?.pauseAnimations();
    svg?.setCurrentTime((seconds * (frames[pictured - skipped] + 0.5)) / (frames[lines.length] + FRAMES_OF_END));
  }
}
