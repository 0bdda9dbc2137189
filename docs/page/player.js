// The controls that play, pause and step through a series.

import { make } from "./dom.js";

/**
 * @typedef {object} Series
 * @property {number} first The number of the first step.
 * @property {number[]} speeds In steps a second.
 * @property {number} speed
 * @property {HTMLElement[]} [buttons] Further ways to move.
 * @property {(step: number) => Promise<boolean>} onShow Shows a step, and says whether it could.
 * @property {(step: number) => number | undefined} [nextPause] The next step at which playing stops.
 */

export class Player {
  #slider = make("input", { type: "range", ariaLabel: "Position" });
  #place = make("output", { className: "quiet", ariaLive: "off" });
  #play = make("button", { className: "primary" }, "Play");
  #speed;
  #element;
  #series;
  /** The last step that is known so far, and whether there are more. */
  #end = { last: 0, goesOn: false };
  /** @type {symbol | undefined} It stands for one spell of playing. */
  #playing;
  step = 0;

  /**
   * @param {HTMLElement} element
   * @param {Series} series
   */
  constructor(element, series) {
    const { first, speeds, speed, buttons = [] } = series;
    this.#element = element;
    this.#series = series;
    const choice = (/** @type {number} */ it) => new Option(`${it} a second`, String(it), false, it === speed);
    this.#speed = make("select", { ariaLabel: "Speed", hidden: speeds.length === 1 }, ...speeds.map(choice));
    this.#slider.min = String(first);
    const jump = (/** @type {number} */ step) => {
      this.pause();
      this.goTo(step);
    };
    const back = make("button", { onclick: () => jump(this.step - 1) }, "Back");
    const forward = make("button", { onclick: () => jump(this.step + 1) }, "Step");
    this.#slider.addEventListener("input", () => jump(this.#slider.valueAsNumber));
    this.#play.addEventListener("click", () => (this.#playing ? this.pause() : this.#start()));
    element.append(this.#play, back, forward, ...buttons, this.#speed, this.#slider, this.#place);
  }

  /** Hides the controls until there are steps again. */
  clear() {
    this.pause();
    this.#element.hidden = true;
    this.#end = { last: 0, goesOn: true };
  }

  /**
   * @param {number} last The number of a step that exists.
   * @param {boolean} goesOn Whether the step after it can be shown too.
   */
  extendTo(last, goesOn = false) {
    const isNew = this.#element.hidden;
    if (last > this.#end.last || !goesOn) this.#end = { last, goesOn };
    this.#element.hidden = false;
    this.#slider.max = String(this.#end.last);
    if (isNew) this.goTo(this.#series.first);
    else this.#tellPlace();
  }

  /** @param {number} wanted It is kept within the series. */
  async goTo(wanted) {
    const step = Math.max(this.#series.first, Math.min(wanted, this.#end.last + Number(this.#end.goesOn)));
    if (!(await this.#series.onShow(step))) return this.pause();
    this.step = step;
    this.#tellPlace();
  }

  pause() {
    this.#playing = undefined;
    this.#play.textContent = "Play";
  }

  async #start() {
    const spell = (this.#playing = Symbol());
    const isAtEnd = () => this.step === this.#end.last && !this.#end.goesOn;
    this.#play.textContent = "Pause";
    if (isAtEnd()) await this.goTo(this.#series.first);
    let [due, before] = [0, performance.now()];
    while ((await new Promise(requestAnimationFrame)) && this.#playing === spell) {
      const [now, pause] = [performance.now(), this.#series.nextPause?.(this.step) ?? Infinity];
      // A tab that was out of sight takes up where it left off.
      due += (Math.min(now - before, 250) / 1000) * Number(this.#speed.value);
      if (due >= 1) await this.goTo(Math.min(this.step + Math.floor(due), pause));
      [due, before] = [due % 1, now];
      if (isAtEnd() || this.step === pause || this.#element.offsetParent === null) this.pause();
    }
  }

  #tellPlace() {
    const [step, last] = [this.step, this.#end.last].map((number) => number.toLocaleString("en"));
    this.#slider.valueAsNumber = this.step;
    this.#place.textContent = `Step ${step} of ${this.#end.goesOn ? "more than " : ""}${last}`;
  }
}
