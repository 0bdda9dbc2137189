// A list of tabs, each of which shows the panel that it controls.

import { find } from "./dom.js";

export class Tabs {
  #tabs;
  #onChange;
  /** The id of the panel that is shown. */
  current = "";

  /**
   * @param {HTMLElement} list
   * @param {() => void} onChange
   */
  constructor(list, onChange) {
    const buttons = [...list.querySelectorAll("button")];
    this.#tabs = new Map(buttons.map((tab) => [tab.getAttribute("aria-controls") ?? "", tab]));
    this.#onChange = onChange;
    this.#tabs.forEach((tab, id) => tab.addEventListener("click", () => this.#select(id)));
    list.addEventListener("keydown", (event) => {
      const shown = buttons.filter((tab) => !tab.hidden);
      const at = shown.findIndex((tab) => tab === event.target);
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      const tab = shown.at(to % shown.length);
      tab?.focus();
      tab?.click();
    });
    this.show([...this.#tabs.keys()][0]);
  }

  /** @param {string} id */
  #select(id) {
    if (id === this.current) return;
    this.show(id);
    this.#onChange();
  }

  /**
   * @param {string} id
   * @param {boolean} isOffered
   */
  offer(id, isOffered) {
    this.#tabs.get(id)?.toggleAttribute("hidden", !isOffered);
    if (!isOffered && id === this.current) this.#select([...this.#tabs.keys()][0]);
  }

  /**
   * Shows a panel without calling `onChange`.
   * @param {string} chosen
   */
  show(chosen) {
    this.current = chosen;
    this.#tabs.forEach((tab, id) => {
      tab.setAttribute("aria-selected", String(id === chosen));
      tab.tabIndex = id === chosen ? 0 : -1;
      find(`#${id}`, HTMLElement).hidden = id !== chosen;
    });
  }
}
