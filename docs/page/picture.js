// The library's pictures as elements, and marks on their cells.

/** @import { Picture, Position } from "./types.js" */
import { make, makeSvg } from "./dom.js";

/**
 * The library escapes whatever a file gave it, and the page's policy lets no script in a picture run.
 * @param {string} text
 */
export function svgElement(text) {
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  if (!(svg instanceof SVGSVGElement)) throw new Error("the picture is not SVG");
  // A title would become a tooltip that covers the cells.
  svg.setAttribute("aria-label", svg.querySelector("title")?.textContent ?? "");
  svg.querySelector("title")?.remove();
  const own = document.importNode(svg, true);
  own.style.maxWidth = `${2 * own.width.baseVal.value}px`;
  return own;
}

/** @param {Picture} picture */
export function pictureElement(picture) {
  if ("svg" in picture) return svgElement(picture.svg);
  const src = URL.createObjectURL(new Blob([picture.png], { type: "image/png" }));
  return make("img", { src, alt: "maze", onload: () => URL.revokeObjectURL(src) });
}

/**
 * Cuts off the words below a sudoku's square picture, and returns them to be shown as text that can wrap.
 * @param {SVGSVGElement} svg
 */
export function cutOffWords(svg) {
  const [lines, { width }] = [[...svg.querySelectorAll(":scope > text, g[font-family] > text")], svg.viewBox.baseVal];
  if (lines.length === 0) return "";
  lines.forEach((line) => line.remove());
  svg.setAttribute("viewBox", `0 0 ${width} ${width}`);
  svg.setAttribute("height", String(svg.width.baseVal.value));
  return lines.map((line) => line.textContent).join(" ");
}

/**
 * Says where the cells lie in a picture. A sudoku's picture states it, and a maze's is drawn in units of one cell.
 * @param {SVGSVGElement} svg
 */
export function cellsIn(svg) {
  const [left, top, size] = (svg.dataset.grid ?? "0 0 1").split(" ").map(Number);
  return { left, top, size };
}

/**
 * Covers some cells with one shape of a class, in the place of the last shape of that class.
 * @param {SVGSVGElement} svg
 * @param {string} className
 * @param {Position[]} cells
 * @param {number} share How much of a cell's width is covered.
 */
export function markCells(svg, className, cells, share = 1) {
  const { left, top, size } = cellsIn(svg);
  const [side, inset] = [share * size, (1 - share) / 2];
  const corner = (/** @type {Position} */ [row, col]) => `${left + (col + inset) * size} ${top + (row + inset) * size}`;
  const squares = cells.map((at) => `M${corner(at)}h${side}v${side}h${-side}z`);
  svg.querySelector(`.${className}`)?.remove();
  if (cells.length) svg.append(makeSvg("path", { class: className, d: squares.join("") }));
}
