// A grid that was copied from an HTML table. Its plain text does not show which cells are empty, but its HTML does.

const LONGEST_SYMBOL = 2;
const SMALLEST_SIDE = 4;
const TAG = /<[a-z][^<>]*>/gi;
const ALL_BUT_VALUE = /(\svalue="[^"]*")|\s[\w:-]+=(?:"[^"]*"|'[^']*')/gi;

/**
 * Gives the text of the HTML with each grid spelled out, or nothing if it has no grid with an empty cell.
 * The HTML is parsed into a document of its own, which loads nothing and runs nothing, and only text leaves it.
 * @param {string} html
 */
export function textOfGrids(html) {
  if (!/<table/i.test(html)) return undefined;
  // The page's policy would report each style and event handler as a breach, even in that document.
  const bare = html.replace(/<style[^]*?<\/style>/gi, "").replace(TAG, (tag) => tag.replace(ALL_BUT_VALUE, "$1"));
  const { body } = new DOMParser().parseFromString(bare, "text/html");
  body.querySelectorAll("script").forEach((script) => script.remove());
  body.querySelectorAll("p, div, br, li, tr, h1, h2, h3, h4, h5, h6").forEach((block) => block.after("\n"));
  let hasEmptyCell = false;
  for (const table of body.querySelectorAll("table")) {
    const rows = body.contains(table) ? completed(rowsOf(table)) : [];
    if (!isGrid(rows)) continue;
    hasEmptyCell ||= rows.flat().includes("");
    const lines = rows.map((row) => row.map((cell) => cell || ".").join(" "));
    table.replaceWith(`\n${table.caption?.textContent ?? ""}\n${lines.join("\n")}\n\n`);
  }
  return hasEmptyCell ? `${body.textContent?.replace(/^[ \t]+/gm, "").trim()}\n` : undefined;
}

/**
 * The text of each cell. Headings only label the cells, and a cell may hold a table, as when each box has its own.
 * @param {HTMLTableElement} table
 * @returns {string[][]}
 */
function rowsOf(table) {
  return [...table.rows].flatMap((row) => {
    const cells = [...row.cells].filter((cell) => cell.localName === "td");
    if (row.parentElement?.localName === "thead" || cells.length === 0) return [];
    const blocks = cells.map((cell) => {
      const inner = cell.querySelector("table");
      return inner ? rowsOf(inner) : [[(cell.querySelector("input")?.value ?? cell.textContent ?? "").trim()]];
    });
    const height = Math.max(...blocks.map((block) => block.length));
    return Array.from({ length: height }, (_, line) => blocks.flatMap((block) => block[line] ?? []));
  });
}

/**
 * A selection that runs from the first digit to the last leaves out the empty cells before and after them.
 * @param {string[][]} rows
 */
function completed(rows) {
  return rows.map((row, at) => {
    const missing = Array(Math.max(0, rows.length - row.length)).fill("");
    return at === 0 ? [...missing, ...row] : at === rows.length - 1 ? [...row, ...missing] : row;
  });
}

/** @param {string[][]} rows */
function isGrid(rows) {
  const isSquare = rows.length >= SMALLEST_SIDE && rows.every((row) => row.length === rows.length);
  return isSquare && rows.flat().every((cell) => cell.length <= LONGEST_SYMBOL);
}
