// Keeps the state in the address bar, and remembers the link as it was opened.
class Link {
  #query;
  #timer = null;

  constructor(query, ownsUrl) {
    this.ownsUrl = ownsUrl;
    // Kept with the history entry, so that Reset still knows it after a reload.
    this.opened = (ownsUrl && history.state?.opened) || query;
    this.show(query);
  }

  get address() {
    return new URL(`?${this.#query}`, location.href).href;
  }

  // Browsers refuse more than about ten changes of address a second.
  show(query) {
    if (query === this.#query) return;
    this.#query = query;
    if (this.ownsUrl && this.#timer === null) this.#write();
  }

  // The address holds everything, so a reload restores the page once the server answers again.
  reloadWhenBack() {
    const probe = new URL("static/extensions/logisim/inter.woff2", location.href);
    const retry = () => setTimeout(() => this.reloadWhenBack(), 1000 + 2000 * Math.random());
    fetch(probe, { method: "HEAD", cache: "no-store" }).then(({ ok }) => (ok ? location.reload() : retry()), retry);
  }

  #write() {
    const written = this.#query;
    history.replaceState({ opened: this.opened }, "", this.address);
    this.#timer = setTimeout(() => {
      this.#timer = null;
      if (written !== this.#query) this.#write();
    }, 120);
  }
}
