// New puzzles as the pages of a book, laid out as in the library's PDF.

/** @import { Figure, Pages } from "./types.js" */
import { make } from "./dom.js";
import { cutOffWords, svgElement } from "./picture.js";

const FEWEST_SOLUTIONS_ON_A_PAGE = 6;

/**
 * @param {Figure[]} figures
 * @param {Pages} pages
 * @param {string} seed
 */
export function sheetsOf(figures, { title, perPage, paper, solutions }, seed) {
  const front = figures.map(({ puzzle, level }, at) => roomFor(`Puzzle ${at + 1}`, svgElement(puzzle), level));
  const back = solutions
    ? figures.map(({ solution }, at) => roomFor(`Solution ${at + 1}`, withoutRules(svgElement(solution))))
    : [];
  const bodies = [
    ...pagesOf(front, Number(perPage)),
    ...pagesOf(back, Math.max(Number(perPage), FEWEST_SOLUTIONS_ON_A_PAGE)),
  ];
  return bodies.map((body, at) => {
    const foot = make("footer", {}, String(at + 1), make("span", {}, `Seed ${seed}`));
    const head = title && make("h3", { dir: "auto" }, title);
    const sheet = make("div", { className: "sheet" }, make("div", {}, head, body, foot));
    sheet.dataset.paper = paper;
    return sheet;
  });
}

/** @param {SVGSVGElement} svg */
function withoutRules(svg) {
  cutOffWords(svg);
  return svg;
}

/**
 * @param {HTMLElement[]} rooms
 * @param {number} perPage
 */
function pagesOf(rooms, perPage) {
  const across = Math.floor(Math.sqrt(perPage));
  return Array.from({ length: Math.ceil(rooms.length / perPage) }, (_, page) => {
    const body = make("div", { className: "rooms" }, ...rooms.slice(page * perPage, (page + 1) * perPage));
    body.style.setProperty("--across", String(across));
    body.style.setProperty("--down", String(perPage / across));
    return body;
  });
}

/**
 * @param {string} heading
 * @param {SVGSVGElement} svg
 * @param {string} level
 */
function roomFor(heading, svg, level = "") {
  const figure = make("figure", {}, make("figcaption", {}, heading), svg, make("p", {}, level));
  const { width, height } = svg.viewBox.baseVal;
  figure.style.setProperty("--ratio", String(width / height));
  svg.style.removeProperty("max-width");
  return make("div", { className: "room" }, figure);
}
