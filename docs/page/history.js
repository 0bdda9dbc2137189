// The one history of what is open. Every change goes through it, and the page shows whatever it holds.

/** @import { Desk, Mode, Work } from "./types.js" */

const MOST_UNDOS = 100;
/** Keys that follow each other in one field within so many milliseconds are taken back together. */
const ONE_BURST = 1000;

/** @type {Desk} */
export const EMPTY_DESK = { files: [], current: 0, index: 0, options: {}, carried: [] };

export class WorkHistory {
  /** @type {Work[]} */
  #past = [];
  /** @type {Work[]} */
  #future = [];
  /** @type {{ field?: EventTarget, time: number }} */
  #lastKey = { time: 0 };
  #onChange;

  /**
   * @param {Work} work
   * @param {(isTyping: boolean) => void} onChange
   */
  constructor(work, onChange) {
    this.now = work;
    this.#onChange = onChange;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * Makes a change that Undo can take back, and shows its tab.
   * @param {Mode} mode
   * @param {Partial<Desk>} changes
   * @param {Event} [cause] The input event, if a field was changed.
   */
  change(mode, changes, cause) {
    const key = { field: fieldTypedIn(cause), time: performance.now() };
    const goesOn = key.field && key.field === this.#lastKey.field && key.time - this.#lastKey.time < ONE_BURST;
    if (!goesOn) this.#past = [...this.#past, { ...this.now, mode }].slice(-MOST_UNDOS);
    this.#future = [];
    this.#become({ ...this.now, mode, [mode]: { ...this.now[mode], ...changes } }, key);
  }

  /**
   * Turns to another tab, file or puzzle. That loses nothing, so it is no step of the history.
   * @param {Mode} mode
   * @param {Partial<Desk>} [choice]
   */
  turnTo(mode, choice) {
    this.#become({ ...this.now, mode, [mode]: choice ? { ...this.now[mode], ...choice } : this.now[mode] });
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /**
   * Both ends of a step name the tab that it changed, so that its effect is always in view.
   * @param {Work[]} from
   * @param {Work[]} to
   */
  #travel(from, to) {
    const work = from.pop();
    if (!work) return;
    to.push({ ...this.now, mode: work.mode });
    this.#become(work);
  }

  /**
   * @param {Work} work
   * @param {{ field?: EventTarget, time: number }} key
   */
  #become(work, key = { time: 0 }) {
    [this.now, this.#lastKey] = [work, key];
    this.#onChange(key.field !== undefined);
  }
}

/**
 * Gives the field in which one key was pressed. A paste or a cut is a step of its own.
 * @param {Event} [event]
 */
function fieldTypedIn(event) {
  if (!(event instanceof InputEvent)) return undefined;
  const isKey =
    event.isComposing ||
    /^(insertLineBreak|deleteContent)/.test(event.inputType) ||
    (event.inputType === "insertText" && event.data?.length === 1);
  return (isKey && event.target) || undefined;
}
