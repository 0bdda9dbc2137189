// Keeps the work across a reload, and makes and follows links.

/** @import { WorkHistory } from "./history.js" */
/** @import { Work } from "./types.js" */
import { find } from "./dom.js";
import { fromFragment, toFragment } from "./link.js";
import { showNotes } from "./notes.js";

/** The version of `Work`. A reload passes over what an older page left in another layout. */
const LAYOUT = 1;

/**
 * The work of all three tabs, as it was before a reload.
 * @returns {Work | undefined}
 */
export const workBeforeReload = () => (history.state?.layout === LAYOUT ? history.state.work : undefined);

/** @param {string} fragment */
export async function linkedIn(fragment) {
  const link = await fromFragment(fragment).catch(() => undefined);
  if (!link) showNotes(find("#link-notes", HTMLElement), [{ severity: "error", message: DAMAGED }]);
  return link;
}

const DAMAGED = "This link is damaged, or was cut short.";

export class Address {
  #status = find("#link-notes", HTMLElement);
  #history;

  /** @param {WorkHistory} workHistory */
  constructor(workHistory) {
    this.#history = workHistory;
    // A reload may come before the pause in typing after which the address is brought up to date.
    addEventListener("beforeunload", () => this.#keep(location.href));
    addEventListener("hashchange", async () => {
      const link = location.hash && (await linkedIn(location.hash));
      if (link) workHistory.change(link.mode, link.desk);
    });
  }

  /** Puts the tab that is shown into the address, and says whether it fitted. */
  async update() {
    const work = this.#history.now;
    const fragment = await toFragment(work.mode, work[work.mode]);
    if (work === this.#history.now) this.#keep(fragment ?? location.pathname + location.search);
    return fragment !== undefined;
  }

  /** @param {string} contents What the link gives away, in words. */
  async copy(contents) {
    let message = "This is too large for a link. Download it instead.";
    if (await this.update()) {
      try {
        await navigator.clipboard.writeText(location.href);
        message = `The link is copied. It holds ${contents}.`;
      } catch {
        message = `Copy the address of this page. It holds ${contents}.`;
      }
    }
    showNotes(this.#status, [{ severity: "note", message }]);
  }

  clearNotes() {
    this.#status.replaceChildren();
  }

  /** @param {string} address */
  #keep(address) {
    try {
      history.replaceState({ layout: LAYOUT, work: this.#history.now }, "", address);
    } catch {
      // Some browsers limit the size of the state. A reload then has only the address to go by.
      history.replaceState(null, "", address);
    }
  }
}
