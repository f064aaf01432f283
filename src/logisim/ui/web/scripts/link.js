// Keeps the state in the address bar, and remembers the link as it was opened.
class Link {
  #query;
  #timer = null;

  // While `held`, the address still describes a file that is on its way back to the server.
  constructor(query, ownsUrl, held) {
    this.ownsUrl = ownsUrl;
    this.held = held;
    // Kept with the history entry, so that Reset still knows it after a reload.
    this.opened = (ownsUrl && history.state?.opened) || query;
    this.beforeLesson = (ownsUrl && history.state?.beforeLesson) || "";
    this.show(query);
  }

  get address() {
    return new URL(`?${this.#query}`, location.href).href;
  }

  // Browsers refuse more than about ten changes of address a second.
  show(query) {
    if (query === this.#query || this.held) return;
    this.#query = query;
    const keys = new URLSearchParams(query);
    if (!keys.has("lesson")) {
      keys.delete("sheet");
      this.beforeLesson = keys.toString();
    }
    if (this.ownsUrl && this.#timer === null) this.#write();
  }

  #write() {
    const written = this.#query;
    history.replaceState({ opened: this.opened, beforeLesson: this.beforeLesson }, "", this.address);
    this.#timer = setTimeout(() => {
      this.#timer = null;
      if (written !== this.#query) this.#write();
    }, 120);
  }
}
