// The Generate tab: new puzzles from a seed, shown as the pages that will be printed.

/** @import { WorkHistory } from "./history.js" */
/** @import { Desk, Format, Input, Made, Note, Pages, Series } from "./types.js" */
import { counted, find } from "./dom.js";
import { Download } from "./download.js";
import { Engine } from "./engine.js";
import { showNotes } from "./notes.js";
import { sheetsOf } from "./sheets.js";
import { inputOf } from "./source.js";

/** The seed of the puzzles that the tab first shows. */
const FIRST_SEED = "1";

export class Generate {
  #form = find("#plan", HTMLFormElement);
  #engine = new Engine();
  #history;
  #download;
  /** @type {Desk | undefined} */
  #shown;
  /** @type {{ key: string, series: Series, done: Promise<void>, made?: Made } | undefined} */
  #making;
  /** What a link to this tab gives away. */
  linked = "these choices and the seed";

  /**
   * @param {WorkHistory} history
   * @param {Format[]} formats
   * @param {(file: Input) => void} onOpen
   */
  constructor(history, formats, onOpen) {
    this.#history = history;
    this.#download = new Download(find("#made-download", HTMLElement), formats, {
      caughtUp: () => this.work(),
      stem: () => `${this.#making?.series.plan.kind}-${this.#making?.series.seed}`,
      write: async (engine, format) =>
        this.#making?.made
          ? engine.call("generate", { series: this.#making.series, target: { format, pages: this.#pages() } })
          : { isDone: false },
    });
    this.#form.addEventListener("input", (event) => {
      const field = /** @type {HTMLInputElement} */ (event.target);
      this.#set(field.name, field.type === "checkbox" && !field.checked ? "" : field.value, event);
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      // A typed seed is never replaced. The same puzzles are then made again, in case that work was stopped.
      if (!this.#field("seed")) return this.#set("drawnSeed", String(crypto.getRandomValues(new Uint32Array(1))[0]));
      if (!this.#making?.made) this.#making = undefined;
      this.work();
    });
    find("#open-made", HTMLElement).addEventListener("click", async () => {
      await this.work();
      if (this.#making?.made) onOpen(inputOf(this.#making.made.text));
    });
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {Event} [cause]
   */
  #set(name, text, cause) {
    this.#history.change("generate", { options: { ...this.#history.now.generate.options, [name]: text } }, cause);
  }

  /** Fills in the form from the history, and disables whatever its choices rule out. */
  show() {
    const desk = this.#history.now.generate;
    if (desk === this.#shown) return;
    this.#shown = desk;
    this.#form.querySelectorAll("input, select").forEach((field) => fill(field, desk.options));
    for (const kind of ["maze", "sudoku"]) {
      const fields = find(`#${kind}-plan`, HTMLFieldSetElement);
      fields.hidden = fields.disabled = kind !== this.#field("kind");
    }
    const [side, variant] = [this.#field("side"), this.#field("variant")];
    find("[name=level]", HTMLSelectElement, this.#form).disabled = side !== "9" || variant !== "";
    find("[name=symmetry]", HTMLSelectElement, this.#form).disabled = variant === "killer";
  }

  /** Makes the puzzles of the form, unless that has been done, and lays them out. */
  async work() {
    const series = this.#series();
    const key = JSON.stringify(series);
    if (key !== this.#making?.key) this.#making = { key, series, done: this.#make(series) };
    await this.#making.done;
    const { made, series: latest } = this.#making ?? {};
    find("#sheets", HTMLElement).replaceChildren(...sheetsOf(made?.figures ?? [], this.#pages(), latest?.seed ?? ""));
  }

  /** @param {Series} series */
  async #make(series) {
    this.#engine.cancel();
    const invalid = this.#form.querySelector("input:invalid");
    if (invalid instanceof HTMLInputElement) {
      const message = `${invalid.parentElement?.textContent?.trim()}: ${invalid.validationMessage}`;
      return this.#tell("No puzzles were made", { severity: "error", message });
    }
    this.#tell("Making puzzles…");
    const outcome = await this.#engine.call("preview", series);
    if (this.#making?.series !== series) return;
    if (!outcome.isDone) return this.#tell("No puzzles were made", outcome.failure);
    this.#making.made = outcome.value;
    this.#download.offer((format) => outcome.value.formats.includes(format.name), "pdf");
    this.#tell(`${counted(series.number, series.plan.kind)} from seed ${series.seed}`);
    find("#made-download", HTMLElement).hidden = false;
  }

  /**
   * Shows a heading, and takes away the earlier puzzles.
   * @param {string} title
   * @param {Note} [failure]
   */
  #tell(title, failure) {
    find("#made-title", HTMLElement).textContent = title;
    find("#made-download", HTMLElement).hidden = true;
    find("#sheets", HTMLElement).replaceChildren();
    showNotes(find("#generate-notes", HTMLElement), [failure]);
    this.#download.clearNotes();
  }

  /** @param {string} name The text of this field is empty if it is disabled or not ticked. */
  #field(name) {
    return String(new FormData(this.#form).get(name) ?? "").trim();
  }

  /** @returns {Series} */
  #series() {
    const number = (/** @type {string} */ name) => Number(this.#field(name));
    const [kind, variant, level, symmetry] = ["kind", "variant", "level", "symmetry"].map((it) => this.#field(it));
    const [jigsaw, killer] = [variant === "jigsaw", variant === "killer"];
    const rules = jigsaw || killer ? "" : variant;
    return {
      plan:
        kind === "maze"
          ? { kind, rows: number("rows"), cols: number("cols"), loops: number("loops") }
          : { kind: "sudoku", side: number("side"), level, symmetry: symmetry || "none", rules, jigsaw, killer },
      seed: this.#field("seed") || (this.#history.now.generate.options.drawnSeed ?? FIRST_SEED),
      number: number("number"),
    };
  }

  /** @returns {Pages} */
  #pages() {
    const [title, perPage, paper, solutions] = ["title", "perPage", "paper", "solutions"].map((it) => this.#field(it));
    return { title, perPage, paper, solutions: solutions !== "" };
  }
}

/**
 * Gives a field its text. A field that the options do not name, or give no valid choice, gets its default.
 * @param {Element} field
 * @param {Record<string, string>} options
 */
function fill(field, options) {
  if (field instanceof HTMLSelectElement) {
    const choices = [...field.options];
    const chosen = choices.find(({ value }) => value === options[field.name]);
    (chosen ?? choices.find((choice) => choice.defaultSelected) ?? choices[0]).selected = true;
  } else if (field instanceof HTMLInputElement && ["radio", "checkbox"].includes(field.type)) {
    field.checked = field.name in options ? options[field.name] === field.value : field.defaultChecked;
  } else if (field instanceof HTMLInputElement) {
    const text = options[field.name] ?? field.defaultValue;
    if (field.value !== text) field.value = text;
  }
}
