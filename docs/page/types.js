// What is open, and what goes to the module and comes back. The crate in src/bindings/web has the same types.

/** The name of a text that came from no file, as for the command's standard input. */
export const PASTED = "-";

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{ name: string, bytes: Bytes }} Input
 * @typedef {Record<string, string>} Options The text of each option that is set.
 * @typedef {{ file: Input, attached: Input[], options: Options, carried?: string[], index?: number }} Job
 * @typedef {[number, number]} Position A row and a column, from 0.
 * @typedef {{ svg: string } | { png: Bytes }} Picture
 */

/**
 * @typedef {object} Desk What is open on one tab.
 * @property {Input[]} files
 * @property {number} current The file that is shown.
 * @property {number} index The puzzle of that file.
 * @property {Options} options
 * @property {string[]} carried The options that were set for an earlier file, and apply only if they fit this one.
 *
 * @typedef {"solve" | "compare" | "generate"} Mode
 * @typedef {{ mode: Mode } & Record<Mode, Desk>} Work
 */

/**
 * @typedef {object} Note
 * @property {"note" | "warning" | "negative" | "error"} severity
 * @property {string} message
 * @property {string} [path]
 * @property {number} [line]
 * @property {number} [column]
 * @property {[string, string]} [excerpt] The line, cut in two at the fault.
 * @property {string[]} [hint] Words and the keys of options, in turn.
 * @property {string} [inapplicable] The key of an option that is no use here.
 *
 * @typedef {{ first: Note[], more: number }} Notes
 */

/**
 * @typedef {object} Facts
 * @property {string} kind
 * @property {string} [name]
 * @property {string} [author]
 * @property {[number, number]} [size]
 * @property {Bytes} [cells] A sudoku's values, or 1 for each wall of a maze.
 * @property {string[]} rules
 * @property {Position[]} clashes
 * @property {boolean} hasSearch
 * @property {boolean} hasExplanation
 *
 * @typedef {{ sheets: string[], columns: string[], rows: string[][], rowCount: number, amounts?: number, labels?: number }} TablePreview
 * @typedef {{ labels?: (string | number)[], amounts: string[], total: string, difference: string }} Match
 *
 * @typedef {"solved" | "multiple" | "unsolvable" | "clash" | "error"} Status
 *
 * @typedef {object} Opened The parts that have come so far.
 * @property {{ puzzles: number, kind?: string, format?: string, setAside: string[], notes: Notes }} [file]
 * @property {TablePreview} [table]
 * @property {{ facts: Facts, picture?: Picture }} [puzzle]
 * @property {{ picture?: Picture, moves?: number, cost?: string, clash?: string }} [solution]
 * @property {{ found: Match[], hasMore: boolean }} [matches]
 * @property {{ status: Status, text: string, isCutShort: boolean, notes: Notes }} [answer]
 * @property {{ rating: string, level: string, technique: string }} [rating]
 * @property {{ reason: string }} [unrated]
 */

/**
 * @typedef {{ name: string, about: string, extension: string, kinds: string[], isRead: boolean, isWritten: boolean }} Format
 * @typedef {{ title: string, perPage: string, paper: string, solutions: boolean }} Pages
 * @typedef {{ format: string, pages?: Pages }} Target
 * @typedef {{ bytes?: Bytes, status: number, notes: Notes }} Written
 * @typedef {"wall" | "start" | "goal" | { clue: number }} Change
 * @typedef {{ lines: string, animation?: string, solutionsBefore: number, goesOn: boolean }} Trace
 * @typedef {{ text: string, keptOptions: string[], lost: string[] }} Edited
 * @typedef {{ index: number, line?: number, reason: string }} BadPuzzle
 * @typedef {{ first: BadPuzzle[], count: number }} Survey
 * @typedef {{ words: string, svg: string }} Explained
 * @typedef {{ verdict: string, source: string, line: number, name?: string, message: string, hint: string[], drawing: string[], pictures?: [string, string], cells: Position[] }} Finding
 * @typedef {{ same: number, different: number, errors: number, findings: Finding[], notes: Notes }} Comparison
 * @typedef {{ kind: "maze", rows: number, cols: number, loops: number }} MazePlan
 * @typedef {{ kind: "sudoku", side: number, symmetry: string, level: string, rules: string, jigsaw: boolean, killer: boolean }} SudokuPlan
 * @typedef {{ plan: MazePlan | SudokuPlan, seed: string, number: number }} Series
 * @typedef {{ puzzle: string, solution: string, level?: string }} Figure
 * @typedef {{ text: string, formats: string[], figures: Figure[] }} Made
 */

/**
 * @typedef {object} Operations For each: its request, its result, and the parts that it sends ahead.
 * @property {[undefined, Format[], never]} formats
 * @property {[Job, undefined, Opened]} open
 * @property {[{ job: Job, target: Target, solved: boolean }, Written, never]} write
 * @property {[{ job: Job, at: Position, change: Change }, Edited, never]} edit
 * @property {[Job, Survey, never]} survey
 * @property {[{ job: Job, skip: number }, Trace, never]} trace
 * @property {[{ job: Job, solution: number }, number, never]} seek
 * @property {[Job, undefined, Explained]} explain
 * @property {[{ files: [Input, Input], options: Options, unordered: boolean }, Comparison, never]} compare
 * @property {[{ series: Series, target: Target }, Written, never]} generate
 * @property {[Series, Made, never]} preview
 */

/**
 * A call that a later one took the place of has neither a value nor a failure.
 * @template T
 * @typedef {{ isDone: true, value: T } | { isDone: false, failure?: Note }} Outcome
 */
