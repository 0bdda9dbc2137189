// The controls for what a file leaves open. Each is named by the key of its setting in the library.

/** @import { Format, Options } from "./types.js" */
import { make } from "./dom.js";

/**
 * A control's key and label; then its choices, or an example of its text, or nothing for a checkbox.
 * @typedef {[string, string, (string | string[])?]} Control
 * @typedef {Record<string, Control[]>} Groups
 * @typedef {(key: string, text: string, cause: Event) => void} OnOption The text is empty when the option is unset.
 */

/**
 * @param {Format[]} formats
 * @returns {Groups}
 */
export function readingControls(formats) {
  return {
    "Any file": [
      ["from", "Format", formats.filter((format) => format.isRead).map((format) => format.name)],
      ["kind", "Kind", [...new Set(formats.flatMap((format) => format.kinds))]],
      ["encoding", "Encoding", "windows-1252"],
      ["origin", "Positions count from", ["0", "1"]],
      ["axes", "Order of a position", ["row,col", "x,y"]],
    ],
    Sudokus: [
      ["symbols", "Symbols", "A-P"],
      ["box", "Box", "2x3"],
      ["rules", "Rules", "diagonal,anti-king"],
      ["as_stated", "Take a link as stated"],
    ],
    "Reading a maze": [
      ["legend", "Legend", "wall=0,open=1"],
      ["pad", "Fill short rows with", ["wall", "open"]],
      ["shape", "Size of a maze on one line", "5x7"],
      ["invert", "Swap walls and floor"],
      ["costs", "Numbers are costs"],
    ],
    Tables: [
      ["column", "Column", "name or number"],
      ["answer_column", "Answer column", "name or number"],
      ["label", "Label column", "name or number"],
      ["sheet", "Sheet", "name"],
      ["where", "Only rows where", "Currency=EUR"],
      ["negative", "Negative where", "Type=Credit"],
      ["decimal", "Decimal sign", [".", ","]],
    ],
    Sums: [
      ["target", "Target", "1234.56"],
      ["tolerance", "Tolerance", "0.01"],
      ["max_items", "Most amounts", "5"],
      ["closest", "Take the closest total"],
      ["fewest", "Fewest amounts first"],
    ],
  };
}

/** @type {Groups} */
export const SOLVING_CONTROLS = {
  "Solving a maze": [
    ["start", "Start", "1,1"],
    ["goal", "Goal", "5,7; 5,1"],
    ["order", "Order of moves", "drul"],
    ["moves", "Moves", ["4", "8"]],
    ["shortest", "Shortest route"],
  ],
  Solutions: [
    ["limit", "Limit", "10"],
    ["count_max", "Count up to", "1000"],
    ["count", "Count the solutions"],
  ],
};

/** @type {Groups} */
export const COMPARING_CONTROLS = {
  Answers: [["unit", "Thin-walled mazes count", ["blocks", "cells"]]],
};

/**
 * @param {Options} options
 * @param {string} key
 * @param {string} text An empty text unsets the option.
 * @returns {Options}
 */
export function withOption(options, key, text) {
  return Object.fromEntries(Object.entries({ ...options, [key]: text }).filter(([, text]) => text));
}

/** The labelled field of one option. */
export class Field {
  #choices = "";

  /**
   * @param {Control} control
   * @param {OnOption} onOption
   */
  constructor([key, label, sort], onOption) {
    const input = Array.isArray(sort)
      ? make("select", { name: key })
      : make("input", { name: key, ...(sort ? { placeholder: sort, autocapitalize: "off" } : { type: "checkbox" }) });
    this.key = key;
    this.label = label;
    this.input = input;
    this.element = sort ? make("label", {}, label, input) : make("label", { className: "check" }, input, ` ${label}`);
    if (Array.isArray(sort)) this.offer(sort);
    input.addEventListener("input", (event) => {
      const isClear = input instanceof HTMLInputElement && input.type === "checkbox" && !input.checked;
      onOption(key, isClear ? "" : input.value.trim(), event);
    });
  }

  /** @param {Options} options */
  show(options) {
    const [input, text] = [this.input, options[this.key] ?? ""];
    if (input instanceof HTMLInputElement && input.type === "checkbox") input.checked = text !== "";
    else if (input.value.trim() !== text || input instanceof HTMLSelectElement) input.value = text;
  }

  /**
   * @param {string[]} choices
   * @param {string} automatic The words for leaving the choice to the library.
   */
  offer(choices, automatic = "automatic") {
    const offered = JSON.stringify([choices, automatic]);
    if (offered === this.#choices) return;
    this.#choices = offered;
    this.input.replaceChildren(new Option(automatic, ""), ...choices.map((choice) => new Option(choice, choice)));
  }
}

export class OptionsForm {
  #details;
  #summary = make("summary");
  /** @type {Map<string, Field>} */
  #fields = new Map();

  /**
   * @param {HTMLDetailsElement} details
   * @param {Groups} groups
   * @param {{ onOption: OnOption, onReset: () => void }} handlers
   */
  constructor(details, groups, { onOption, onReset }) {
    this.#details = details;
    const fieldsets = Object.entries(groups).map(([legend, controls]) => {
      const fields = controls.map((control) => new Field(control, onOption));
      fields.forEach((field) => this.#fields.set(field.key, field));
      const labels = fields.map((field) => field.element);
      return make("fieldset", { className: "fields" }, make("legend", {}, legend), ...labels);
    });
    const reset = make("button", { className: "link", onclick: onReset }, "Reset all options");
    details.append(this.#summary, reset, make("div", { className: "options" }, ...fieldsets));
  }

  /** @param {Options} options */
  show(options) {
    this.#fields.forEach((field) => field.show(options));
    const labels = Object.keys(options).flatMap((key) => this.#fields.get(key)?.label ?? []);
    this.#summary.textContent = labels.length ? `Options: ${labels.join(", ")}` : "Options";
  }

  /**
   * A button that bears an option's label and leads to its control, if there is one.
   * @param {string} key
   */
  pointerTo(key) {
    const field = this.#fields.get(key);
    const onclick = () => {
      this.#details.open = true;
      field?.input.focus();
    };
    return field && make("button", { className: "link", onclick }, field.label);
  }
}
