// The Compare tab: two answers, and how they differ.

/** @import { WorkHistory } from "./history.js" */
/** @import { Comparison, Desk, Finding, Format, Input, Note } from "./types.js" */
import { andMore, counted, find, make } from "./dom.js";
import { Engine } from "./engine.js";
import { hintElement, showNotes } from "./notes.js";
import { COMPARING_CONTROLS, Field, OptionsForm, readingControls, withOption } from "./options.js";
import { markCells, svgElement } from "./picture.js";
import { Source } from "./source.js";
import { PASTED } from "./types.js";

const SIDES = ["Old", "New"];

export class Compare {
  #history;
  #engine = new Engine();
  #sources = SIDES.map((side, at) => {
    const element = find(`#${side.toLowerCase()}`, HTMLElement);
    const put = (/** @type {Input} */ file, /** @type {Event | undefined} */ cause = undefined) =>
      this.#history.change("compare", { files: this.#desk.files.with(at, file) }, cause);
    return new Source(element, element, { takesSeveral: false, onTyped: put, onOpen: ([file]) => put(file) });
  });
  #unordered;
  #form;
  /** @type {Desk | undefined} */
  #shown;
  /** @type {Promise<void> | undefined} */
  #comparing;
  /** What a link to this tab gives away. */
  linked = "both texts in full";

  /**
   * @param {WorkHistory} history
   * @param {Format[]} formats
   */
  constructor(history, formats) {
    this.#history = history;
    /** @type {import("./options.js").OnOption} */
    const onOption = (key, text, cause) =>
      history.change("compare", { options: withOption(this.#desk.options, key, text) }, cause);
    const details = find("#compare-options", HTMLDetailsElement);
    this.#unordered = new Field(["unordered", "The order of a list’s lines does not matter"], onOption);
    details.before(this.#unordered.element);
    this.#form = new OptionsForm(
      details,
      { ...readingControls(formats), ...COMPARING_CONTROLS },
      { onOption, onReset: () => history.change("compare", { options: {} }) },
    );
  }

  get #desk() {
    return this.#history.now.compare;
  }

  /** Fills in the fields from the history, and removes a verdict that is about other texts. */
  show() {
    const desk = this.#desk;
    if (desk === this.#shown) return;
    [this.#shown, this.#comparing] = [desk, undefined];
    this.#sources.forEach((source, at) => source.show(desk.files[at]));
    this.#unordered.show(desk.options);
    this.#form.show(desk.options);
    this.#engine.cancel();
    this.#showVerdict();
  }

  /** Compares what is shown, unless that has been done. */
  work() {
    return (this.#comparing ??= this.#compare());
  }

  async #compare() {
    const [was, is] = this.#desk.files.map(({ name, bytes }, at) => ({
      name: name === PASTED ? SIDES[at] : `${SIDES[at]}/${name}`,
      bytes,
    }));
    const { unordered, ...options } = this.#desk.options;
    const outcome = await this.#engine.call("compare", { files: [was, is], options, unordered: Boolean(unordered) });
    if (outcome.isDone) this.#showVerdict(outcome.value);
    else if (outcome.failure) this.#showVerdict(undefined, outcome.failure);
  }

  /**
   * With neither argument, there is no verdict yet.
   * @param {Comparison} [comparison]
   * @param {Note} [failure]
   */
  #showVerdict(comparison, failure) {
    const { same = 0, different = 0, errors = 0, findings = [] } = comparison ?? {};
    const [words, tone] =
      failure || errors
        ? ["They could not be compared", "error"]
        : different
          ? ["They differ", "negative"]
          : [comparison ? "They are the same" : "Comparing…", "good"];
    find("#comparison", HTMLElement).textContent = words;
    const totals = find("#comparison-totals", HTMLElement);
    const trouble = errors ? `, ${counted(errors, "error")}` : "";
    totals.textContent = comparison ? `${same} the same, ${different} different${trouble}` : "";
    totals.dataset.tone = tone;
    const elements = findings.map((finding) => this.#findingElement(finding));
    find("#findings", HTMLElement).replaceChildren(...elements, andMore(different + errors - findings.length));
    showNotes(find("#compare-notes", HTMLElement), [failure, comparison?.notes], this.#form);
  }

  /** @param {Finding} finding */
  #findingElement({ verdict, source, line, name, message, hint, drawing, pictures, cells }) {
    const place = make("strong", {}, `${source}, line ${line}${name ? ` (${name})` : ""}: `);
    const element = make("div", { className: "note" }, make("p", {}, place, message), hintElement(hint, this.#form));
    element.dataset.tone = verdict === "fail" ? "negative" : "error";
    if (pictures) {
      const figures = pictures.map((text, at) => {
        const svg = svgElement(text);
        // A tint would hide the colours of a maze's route and dead ends, so a maze gets dots.
        if (svg.dataset.grid) markCells(svg, "fault", cells);
        else markCells(svg, "dots", cells, 0.4);
        return make("figure", {}, make("figcaption", {}, SIDES[at]), make("div", { className: "picture" }, svg));
      });
      const marked = `The pictures mark ${counted(cells.length, "cell")} in red.`;
      element.append(make("div", { className: "pair" }, ...figures), make("p", { className: "quiet" }, marked));
    } else if (drawing.length) {
      element.append(make("pre", { tabIndex: 0 }, drawing.join("\n")));
    }
    return element;
  }
}
