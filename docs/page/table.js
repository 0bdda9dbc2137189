// A table of amounts: its rows, the choice of its columns, and the rows that add up to the target.

/** @import { Match, Opened, Options, TablePreview } from "./types.js" */
/** @import { OnOption } from "./options.js" */
import { counted, find, make } from "./dom.js";
import { Field } from "./options.js";

export class TablePanel {
  #fields;
  /** @type {Options} */
  #options = {};
  /** @type {TablePreview | undefined} */
  #drawn;

  /** @param {OnOption} onOption */
  constructor(onOption) {
    this.#fields = {
      target: new Field(["target", "Target", "the total to reach"], onOption),
      decimal: new Field(["decimal", "Decimal sign", [".", ","]], onOption),
      column: new Field(["column", "Amounts", []], onOption),
      label: new Field(["label", "Labels", []], onOption),
      sheet: new Field(["sheet", "Sheet", []], onOption),
    };
    find("#table .fields", HTMLElement).append(...Object.values(this.#fields).map((field) => field.element));
  }

  /** @param {Options} options */
  showOptions(options) {
    this.#options = options;
    Object.values(this.#fields).forEach((field) => field.show(options));
  }

  /** @param {TablePreview} [table] */
  show(table) {
    find("#table", HTMLElement).hidden = !table;
    if (!table || table === this.#drawn) return;
    this.#drawn = table;
    const { sheets, columns, rows, rowCount, amounts, labels } = table;
    const { column, label, sheet } = this.#fields;
    const automatic = (/** @type {Field} */ { key }, /** @type {number | undefined} */ at) =>
      at === undefined || key in this.#options ? "automatic" : `${columns[at]} (automatic)`;
    column.offer(columns, automatic(column, amounts));
    label.offer(columns, automatic(label, labels));
    sheet.offer(sheets);
    sheet.element.hidden = sheets.length < 2;
    this.showOptions(this.#options);

    const line = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ texts) =>
      make("tr", {}, ...texts.map((text, at) => make(tag, { className: at === amounts ? "amount" : "" }, text)));
    const body = make("tbody", {}, ...rows.map((row) => line("td", row)));
    find("#table table", HTMLElement).replaceChildren(make("thead", {}, line("th", columns)), body);
    const shown = rows.length < rowCount ? `, of which the first ${rows.length} are shown` : "";
    find("#table-size", HTMLElement).textContent = `The table has ${counted(rowCount, "row")}${shown}.`;
  }
}

/** @param {Opened["matches"]} matches */
export function showMatches(matches) {
  const { found = [], hasMore = false } = matches ?? {};
  const words = hasMore ? `These are the first ${found.length} matches.` : "";
  find("#matches", HTMLElement).replaceChildren(...found.map(matchElement));
  find("#matches-cut", HTMLElement).textContent = words && `${words} Download gives all of them.`;
}

/**
 * @param {Match} match
 * @param {number} at
 */
function matchElement({ labels, amounts, total, difference }, at) {
  const line = (/** @type {string} */ label, /** @type {string} */ amount) =>
    make("tr", {}, make("th", { scope: "row" }, label), make("td", {}, amount));
  const off = Number(difference) === 0 ? [] : [line("Off by", difference)];
  return make(
    "table",
    { className: "match" },
    make("caption", {}, `Match ${at + 1}: ${counted(amounts.length, "row")}`),
    make("tbody", {}, ...amounts.map((amount, row) => line(String(labels?.[row] ?? ""), amount))),
    make("tfoot", {}, line("Total", total), ...off),
  );
}
