// Puts the page together: one history, and three tabs that show it.

/** @import { Format, Mode, Work } from "./types.js" */
import { Address, linkedIn, workBeforeReload } from "./address.js";
import { Compare } from "./compare.js";
import { find } from "./dom.js";
import { Engine, activity, isBusy, stopAll } from "./engine.js";
import { COMPARED, EXAMPLES } from "./examples.js";
import { Generate } from "./generate.js";
import { EMPTY_DESK, WorkHistory } from "./history.js";
import { showNotes } from "./notes.js";
import { Solve } from "./solve.js";
import { inputOf } from "./source.js";
import { Tabs } from "./tabs.js";

/** Work begins when no key has been typed for so many milliseconds. */
const PAUSE_IN_TYPING = 200;

const formats = await new Engine().call("formats", undefined);
if (formats.isDone) {
  start(formats.value, workBeforeReload() ?? (await firstWork()));
} else {
  find("#title", HTMLElement).textContent = "The page could not start";
  showNotes(find("#notes", HTMLElement), [formats.failure]);
}

/**
 * The examples, and what the address holds.
 * @returns {Promise<Work>}
 */
async function firstWork() {
  const link = location.hash ? await linkedIn(location.hash) : undefined;
  return {
    mode: link?.mode ?? "solve",
    // An example must not be taken for the puzzle of a damaged link.
    solve: { ...EMPTY_DESK, files: [inputOf(location.hash && !link ? "" : EXAMPLES.Sudoku)] },
    compare: { ...EMPTY_DESK, files: COMPARED.map((text) => inputOf(text)) },
    generate: EMPTY_DESK,
    ...(link && { [link.mode]: link.desk }),
  };
}

/**
 * @param {Format[]} formats
 * @param {Work} work
 */
function start(formats, work) {
  const history = new WorkHistory(work, (isTyping) => {
    address.clearNotes();
    show(isTyping);
  });
  const address = new Address(history);
  const solve = new Solve(history, formats);
  const generate = new Generate(history, formats, (file) => {
    solve.open([file]);
    find("#source-text", HTMLElement).focus({ preventScroll: true });
  });
  const views = { solve, compare: new Compare(history, formats), generate };
  const modes = new Tabs(find("#modes", HTMLElement), () => history.turnTo(/** @type {Mode} */ (modes.current)));
  const [undo, redo] = ["#undo", "#redo"].map((id) => find(id, HTMLButtonElement));
  let timer = 0;

  /** @param {boolean} isTyping */
  function show(isTyping) {
    const view = views[history.now.mode];
    modes.show(history.now.mode);
    [undo.disabled, redo.disabled] = [!history.canUndo, !history.canRedo];
    view.show();
    clearTimeout(timer);
    timer = setTimeout(() => Promise.all([view.work(), address.update()]), isTyping ? PAUSE_IN_TYPING : 0);
  }

  /** @param {"undo" | "redo"} way Edits of the board that are under way come first. */
  const travel = (way) => solve.edits.then(() => history[way]());
  undo.addEventListener("click", () => travel("undo"));
  redo.addEventListener("click", () => travel("redo"));
  listenForUndo(travel);
  find("#copy-link", HTMLElement).addEventListener("click", () => address.copy(views[history.now.mode].linked));

  activity.addEventListener("change", () => (find("#busy", HTMLElement).hidden = !isBusy()));
  find("#stop", HTMLElement).addEventListener("click", stopAll);
  addEventListener("keydown", (event) => event.key === "Escape" && stopAll());

  // A file that is dropped beside its place would otherwise replace the page.
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  }
  show(false);
}

/**
 * Takes over the browser's own Undo and Redo, which know only the typing in one field.
 * @param {(way: "undo" | "redo") => void} travel
 */
function listenForUndo(travel) {
  addEventListener("keydown", (event) => {
    // On a keyboard of another script, the key is known by its place.
    const letter = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
    const isWanted = letter === "z" ? event.ctrlKey || event.metaKey : letter === "y" && event.ctrlKey;
    if (!isWanted || event.altKey) return;
    event.preventDefault();
    travel(letter === "y" || event.shiftKey ? "redo" : "undo");
  });
  addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    travel(event.inputType === "historyUndo" ? "undo" : "redo");
  });
}
