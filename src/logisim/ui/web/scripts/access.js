// Explanations of terms, and a spoken result once a drag has come to rest.
class Access {
  #root;
  #tip;
  #timer;
  #caption = "";

  constructor(root, terms) {
    this.#root = root;
    this.#tip = root.querySelector("#tip");
    const explain = ({ target }) => {
      if (target === this.#tip) return; // so that the pointer can rest on it
      this.#tip.hidePopover();
      if (!target.dataset?.term) return;
      this.#tip.textContent = terms[target.dataset.term];
      target.ariaDescribedByElements = [this.#tip];
      this.#tip.showPopover();
      const { left, top, bottom } = target.getBoundingClientRect();
      const { width, height } = this.#tip.getBoundingClientRect();
      this.#tip.style.left = `${Math.max(Math.min(left, innerWidth - width - 8), 8)}px`;
      this.#tip.style.top = `${bottom + height < innerHeight ? bottom : top - height}px`;
    };
    for (const type of ["pointerover", "focusin", "click"]) root.addEventListener(type, explain);
    root.ownerDocument.addEventListener("keydown", ({ key }) => key === "Escape" && this.#tip.hidePopover());
  }

  announceLater() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (this.#root.querySelector("input:active, .dragging")) return this.announceLater();
      const spoken = this.#root.querySelector(".spoken");
      const caption = [...this.#root.querySelector(".caption").children].map((line) => line.textContent).join(" ");
      // A move of the threshold can change the plots and leave the caption as it was.
      const plots = [...this.#root.querySelectorAll("[data-overlay]")].map((plot) => plot.ariaLabel).join(" ");
      spoken.textContent = caption === this.#caption ? plots : caption;
      this.#caption = caption;
    }, 600);
  }
}
