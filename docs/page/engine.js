// Calls to the module. Each engine has one worker, and work is stopped by ending it.

/** @import { Note, Operations, Outcome } from "./types.js" */

/** @type {Note} */
export const STOPPED = { severity: "note", message: "The work was stopped." };

/** @type {Note} */
const CRASHED = {
  severity: "error",
  message: "The work broke off. It needs more memory than the page has, or it met a fault in puzzlekit.",
  hint: ["the puzzlekit command takes larger puzzles"],
};

const BINDINGS = "./wasm/puzzlekit.js";

/** All that a worker needs is fetched once, so that a new worker can start when the server is gone. */
const loaded = load();

async function load() {
  const fetched = async (/** @type {string} */ path) => {
    const response = await fetch(new URL(path, import.meta.url));
    if (!response.ok) throw new Error(`${path} has the status ${response.status}`);
    return response;
  };
  const [module, worker, bindings] = await Promise.all([
    WebAssembly.compileStreaming(fetched("./wasm/puzzlekit_bg.wasm")),
    fetched("./worker.js").then((response) => response.text()),
    fetched(BINDINGS).then((response) => response.text()),
  ]);
  const addressOf = (/** @type {string} */ code) => URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  return { module, script: addressOf(worker.replace(BINDINGS, addressOf(bindings))) };
}

/** @type {Set<Engine>} */
const busy = new Set();

/** Fires `change` when an engine begins or ends a call. */
export const activity = new EventTarget();

export const isBusy = () => busy.size > 0;

export function stopAll() {
  busy.forEach((engine) => engine.cancel(STOPPED));
}

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {((outcome: Outcome<never>) => void) | undefined} */
  #resolve;

  /**
   * Makes a call, and cancels this engine's earlier call if that is still running.
   * @template {keyof Operations} Name
   * @param {Name} operation
   * @param {Operations[Name][0]} request
   * @param {(part: Operations[Name][2]) => void} [onPart]
   * @returns {Promise<Outcome<Operations[Name][1]>>}
   */
  call(operation, request, onPart) {
    this.cancel();
    return new Promise((resolve) => {
      this.#setCall(resolve);
      loaded.then(
        (program) => this.#resolve === resolve && this.#send(program, { operation, request }, onPart),
        (error) => this.cancel({ severity: "error", message: `The solver could not be loaded: ${error}` }),
      );
    });
  }

  /** @param {Note} [failure] What the caller is to show. */
  cancel(failure) {
    if (this.#resolve) this.#finish({ isDone: false, failure }, true);
  }

  /**
   * @param {Awaited<typeof loaded>} program
   * @param {unknown} message
   * @param {(part: never) => void} [onPart]
   */
  #send({ module, script }, message, onPart) {
    if (!this.#worker) {
      this.#worker = new Worker(script, { type: "module" });
      this.#worker.postMessage({ module });
    }
    const worker = this.#worker;
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if (data.outcome) this.#finish(data.outcome, data.isSpent);
      else onPart?.(/** @type {never} */ (data.part));
    };
    worker.onerror = () => worker === this.#worker && this.cancel(CRASHED);
    worker.postMessage(message);
  }

  /**
   * @param {Outcome<never>} outcome
   * @param {boolean} endsWorker
   */
  #finish(outcome, endsWorker) {
    if (endsWorker) {
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    this.#resolve?.(outcome);
    this.#setCall(undefined);
  }

  /** @param {((outcome: Outcome<never>) => void) | undefined} resolve */
  #setCall(resolve) {
    this.#resolve = resolve;
    if (resolve) busy.add(this);
    else busy.delete(this);
    activity.dispatchEvent(new Event("change"));
  }
}
