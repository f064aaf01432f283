// Explanations of terms, and a spoken result once a drag has come to rest.
import { find, findAll, on } from "./dom.js";

export class Access {
  #root;
  #tip;
  #timer = 0;
  #caption = "";

  /** @param {HTMLElement} root @param {Record<string, string>} terms */
  constructor(root, terms) {
    this.#root = root;
    this.#tip = find(root, "#tip");
    const explain = (/** @type {Control} */ target) => {
      if (target === this.#tip) return; // so that the pointer can rest on it
      this.#hideTip();
      if (!target.dataset?.term) return;
      this.#tip.textContent = terms[target.dataset.term];
      target.ariaDescribedByElements = [this.#tip];
      this.#tip.showPopover();
      const { left, top, bottom } = target.getBoundingClientRect();
      const { width, height } = this.#tip.getBoundingClientRect();
      this.#tip.style.left = `${Math.max(Math.min(left, innerWidth - width - 8), 8)}px`;
      this.#tip.style.top = `${bottom + height < innerHeight ? bottom : top - height}px`;
    };
    for (const type of /** @type {const} */ (["pointerover", "focusin", "click"])) on(root, type, explain);
    root.ownerDocument.addEventListener("keydown", ({ key }) => key === "Escape" && this.#hideTip());
  }

  #hideTip() {
    if (this.#tip.matches(":popover-open")) this.#tip.hidePopover();
  }

  announceLater() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (this.#root.querySelector("input:active, .dragging")) return this.announceLater();
      const spoken = find(this.#root, ".spoken");
      const caption = findAll(this.#root, ".caption > *").map((line) => line.textContent).join(" ");
      // A move of the threshold can change the plots and leave the caption as it was.
      const plots = findAll(this.#root, "[data-overlay]").map((plot) => plot.ariaLabel).join(" ");
      spoken.textContent = caption === this.#caption ? plots : caption;
      this.#caption = caption;
    }, 600);
  }
}
