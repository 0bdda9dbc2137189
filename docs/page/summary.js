// What was recognised and what was found, in words.

/** @import { Note, Opened, Status } from "./types.js" */
import { counted, find } from "./dom.js";
import { STOPPED } from "./engine.js";

/** @type {Record<Status, [string, string]>} */
const VERDICTS = {
  solved: ["Solved", "good"],
  multiple: ["Several solutions", "warning"],
  unsolvable: ["No solution", "negative"],
  clash: ["The clues clash", "negative"],
  error: ["Not solved", "error"],
};

/**
 * Formats whose reader takes a whole family, so that their own name would say too much.
 * @type {Record<string, string>}
 */
const FAMILIES = { ascii: "a text grid", boxed: "a text grid", line: "one-line puzzles" };

const capitalised = (/** @type {string} */ text) => text[0].toUpperCase() + text.slice(1).replace("-", " ");

/**
 * @param {Opened} opened
 * @param {Note} [failure] What ended the work early.
 */
export function showSummary(opened, failure) {
  const { puzzle, solution, matches, answer, rating, unrated } = opened;
  const title = find("#title", HTMLElement);
  title.textContent = title.title = titleOf(opened, failure);
  find("#clash", HTMLElement).textContent = solution?.clash ? `The clues clash: ${solution.clash}.` : "";
  find("#facts", HTMLElement).textContent = factsOf(opened).join(" · ");

  const unfinished = failure === STOPPED ? ["Stopped", "note"] : failure ? VERDICTS.error : ["Solving…", "note"];
  const status = answer?.status ?? (matches?.found.length ? "solved" : undefined);
  const [words, tone] = status ? VERDICTS[status] : unfinished;
  const isUnique = puzzle?.facts.kind === "sudoku" && answer?.status === "solved";
  const verdict = find("#verdict", HTMLElement);
  verdict.textContent = puzzle ? (isUnique ? "One solution" : words) : "";
  verdict.dataset.tone = tone;

  const awaited = isUnique && !unrated && !failure ? "Rating…" : "";
  find("#rating", HTMLElement).textContent = rating ? `${capitalised(rating.level)}, rated ${rating.rating}` : awaited;

  find("#answer-text", HTMLElement).hidden = !answer?.text;
  find("#answer", HTMLElement).textContent =
    (answer?.isCutShort ? answer.text.replace(/\n.*$/, "") : answer?.text) ?? "";
  find("#answer-cut", HTMLElement).hidden = !answer?.isCutShort;
}

/**
 * @param {Opened} opened
 * @param {Note} [failure]
 */
function titleOf({ table, puzzle }, failure) {
  if (table) return puzzle?.facts.name ?? "Which rows add up to the target?";
  if (puzzle) return puzzle.facts.name ?? capitalised(puzzle.facts.kind);
  return failure ? "No puzzle was read" : "Paste a puzzle, or choose an example";
}

/** @param {Opened} opened */
function factsOf({ file, puzzle, solution, answer, rating, unrated }) {
  if (!puzzle) return [];
  const { kind, size, cells, rules, author } = puzzle.facts;
  return [
    size ? `${size.join("×")} ${kind}` : kind,
    ...rules,
    kind === "sudoku" && cells && counted(cells.filter(Boolean).length, "clue"),
    author && `by ${author}`,
    file?.format && `read as ${FAMILIES[file.format] ?? file.format}`,
    solution?.moves !== undefined && `a route of ${counted(solution.moves, "move")}`,
    solution?.cost && `cost ${solution.cost}`,
    kind === "maze" && !puzzle.picture && "too large to draw",
    rating && `hardest step: ${rating.technique}`,
    answer?.status === "solved" && unrated && `no rating: ${unrated.reason}`,
  ].filter(Boolean);
}
