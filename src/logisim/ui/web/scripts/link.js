// Keeps the state in the address bar, and remembers the link as it was opened.
export class Link {
  #query = "";
  #written = "";
  #restTimer = 0;

  /** While `held`, the address still describes a file that is on its way back to the session. */
  held = false;

  /** @param {boolean} ownsUrl */
  constructor(ownsUrl) {
    this.ownsUrl = ownsUrl;
    // Kept with the history entry, so that Reset still knows it after a reload.
    /** @type {string} */
    this.opened = (ownsUrl && history.state?.opened) || "";
    /** @type {string} */
    this.beforeLesson = (ownsUrl && history.state?.beforeLesson) || "";
    const held = history.state?.query;
    /** What to open. After a reload, that includes what the address leaves out. @type {string} */
    this.asked = ownsUrl && held?.includes("can_unveil") ? `?${held}` : location.search;
  }

  /** Safe to hand out: only this tab may lift a veil that T put on. */
  get address() {
    const query = this.#query.replace(/&can_unveil=[^&]*/, "");
    return query ? new URL(`?${query}`, location.href).href : location.href;
  }

  /** @param {string} query */
  show(query) {
    if (query === this.#query || this.held) return;
    this.#query = query;
    this.opened ||= query;
    const keys = new URLSearchParams(query);
    if (!keys.has("lesson")) {
      keys.delete("sheet");
      this.beforeLesson = keys.toString();
    }
    if (!this.ownsUrl) return;
    if (this.#restTimer) this.#waitForRest();
    else this.#write();
  }

  #write() {
    this.#written = this.#query;
    history.replaceState({ query: this.#query, opened: this.opened, beforeLesson: this.beforeLesson }, "", this.address);
    this.#waitForRest();
  }

  // A change of address costs a drag frames, and WebKit refuses more than 100 in 10 s.
  #waitForRest() {
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => {
      this.#restTimer = 0;
      if (this.#written !== this.#query) this.#write();
    }, 120);
  }
}
