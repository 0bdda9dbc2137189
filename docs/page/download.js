// A choice of format, and the buttons that save and print.

/** @import { Format, Outcome, Written } from "./types.js" */
/** @import { OptionsForm } from "./options.js" */
import { find, make } from "./dom.js";
import { Engine } from "./engine.js";
import { showNotes } from "./notes.js";

export class Download {
  #choice;
  #notes;
  #formats;
  #engine = new Engine();

  /**
   * @param {HTMLElement} element
   * @param {Format[]} formats
   * @param {object} maker
   * @param {(engine: Engine, format: string) => Promise<Outcome<Written>>} maker.write
   * @param {() => string} maker.stem The file's name, without an extension.
   * @param {() => Promise<void>} maker.caughtUp Waits for the latest change, so that no older result is saved.
   * @param {OptionsForm} [maker.form]
   */
  constructor(element, formats, { write, stem, caughtUp, form }) {
    this.#choice = find(".formats", HTMLSelectElement, element);
    this.#notes = find(".notes", HTMLElement, element);
    this.#formats = formats.filter((format) => format.isWritten);
    find(".print", HTMLElement, element).addEventListener("click", () => caughtUp().then(() => print()));
    find(".save", HTMLElement, element).addEventListener("click", async () => {
      await caughtUp();
      const format = this.#formats.find(({ name }) => name === this.#choice.value);
      if (!format) return;
      const name = `${stem()}.${format.extension}`;
      const outcome = await write(this.#engine, format.name);
      showNotes(this.#notes, [outcome.isDone ? outcome.value.notes : outcome.failure], form);
      if (outcome.isDone && outcome.value.bytes) save(new Blob([outcome.value.bytes]), name);
    });
  }

  /**
   * Offers some of the formats. The chosen one stays chosen if it is among them.
   * @param {(format: Format) => boolean} isOffered
   * @param {string} usual
   */
  offer(isOffered, usual) {
    const formats = this.#formats.filter(isOffered);
    const names = formats.map(({ name }) => name);
    if (`${names}` === `${[...this.#choice.options].map(({ value }) => value)}`) return;
    const chosen = names.includes(this.#choice.value) ? this.#choice.value : usual;
    const option = (/** @type {Format} */ { name, about }) =>
      new Option(`${name}: ${about}`, name, false, name === chosen);
    this.#choice.replaceChildren(...formats.map(option));
  }

  clearNotes() {
    this.#notes.replaceChildren();
  }
}

/**
 * @param {Blob} content
 * @param {string} name
 */
function save(content, name) {
  // Without this type, a browser may add an extension of its own.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
