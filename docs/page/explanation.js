// A sudoku solved as a person would. The first steps can be read while later ones are still sought.

/** @import { Explained, Job } from "./types.js" */
import { find } from "./dom.js";
import { Engine } from "./engine.js";
import { showNotes } from "./notes.js";
import { cutOffWords, svgElement } from "./picture.js";
import { Player } from "./player.js";

export class Explanation {
  #panel = find("#explanation", HTMLElement);
  #picture = find(".picture", HTMLElement, this.#panel);
  #words = find(".words", HTMLElement, this.#panel);
  #notes = find(".notes", HTMLElement, this.#panel);
  #player = new Player(find(".player", HTMLElement, this.#panel), {
    first: 1,
    speeds: [0.5],
    speed: 0.5,
    onShow: async (step) => {
      this.#show(this.#steps[step - 1]);
      return true;
    },
  });
  #engine = new Engine();
  /** @type {Explained[]} */
  #steps = [];

  clear() {
    this.#engine.cancel();
    this.#player.clear();
    this.#steps = [];
    [this.#picture, this.#words, this.#notes].forEach((element) => element.replaceChildren());
  }

  /** @param {Job} job */
  async load(job) {
    const outcome = await this.#engine.call("explain", job, (step) => this.#player.extendTo(this.#steps.push(step)));
    if (!outcome.isDone) showNotes(this.#notes, [outcome.failure]);
    else if (this.#steps.length === 0) this.#words.textContent = "Nothing is left to do.";
  }

  /** @param {Explained} step */
  #show({ words, svg }) {
    const picture = svgElement(svg);
    cutOffWords(picture);
    this.#picture.replaceChildren(picture);
    this.#words.textContent = words;
  }
}
