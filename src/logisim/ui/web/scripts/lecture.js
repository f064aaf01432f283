// Keys for the lectern, and sliders that play by themselves.
import { find, findAll, isShown, on } from "./dom.js";

/** @import { Channel } from "./channel.js" */

const PLAY_MS = 7000;

export class Lecture {
  #root;
  #channel;
  /** @type {{ key: string, button: Element, timer: number } | null} */
  #playing = null;
  #lastSlider = "beta1";

  /** @param {HTMLElement} root @param {Channel} channel */
  constructor(root, channel) {
    this.#root = root;
    this.#channel = channel;
    root.ownerDocument.addEventListener("keydown", (event) => this.#keyed(event), true);
    on(root, "click", (target) => !target.closest(".play") && this.#stop());
    on(root, "input", (target, { isTrusted }) => {
      if (target.type !== "range" || !isTrusted) return;
      this.#lastSlider = target.id;
      this.#stop();
    });
  }

  /** @param {string} key */
  play(key) {
    const again = this.#playing?.key === key;
    this.#stop();
    const slider = find(this.#root, `#${key}`);
    if (again || !isShown(slider)) return;
    this.#lastSlider = key;
    const began = performance.now();
    const beat = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1000 : 25;
    const move = () => {
      if (!isShown(slider)) return this.#stop();
      const share = Math.min((performance.now() - began) / PLAY_MS, 1);
      slider.valueAsNumber = Number(slider.min) + share * (Number(slider.max) - Number(slider.min));
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      if (share === 1) this.#stop();
    };
    const button = find(this.#root, `.play[value=${key}]`);
    button.ariaPressed = "true";
    this.#playing = { key, button, timer: setInterval(move, beat) };
    move();
  }

  // The one last moved, unless the view or the lesson has put it away.
  #sliderInUse() {
    const shown = findAll(this.#root, "[type=range]").filter(isShown);
    return (shown.find(({ id }) => id === this.#lastSlider) ?? shown[0])?.id;
  }

  #stop() {
    if (!this.#playing) return;
    clearInterval(this.#playing.timer);
    this.#playing.button.ariaPressed = "false";
    this.#playing = null;
  }

  /** Single letters act in Present mode only, so that they surprise nobody else. @param {KeyboardEvent} event */
  #keyed(event) {
    const [target] = /** @type {Control[]} */ (event.composedPath());
    const typing = target.type === "text" && !event.key.startsWith("Page");
    const busy = this.#root.querySelector("dialog[open]") || typing;
    if (!this.#root.classList.contains("present") || busy || event.ctrlKey || event.metaKey || event.altKey) return;
    const send = (/** @type {string} */ type, /** @type {string} */ value) => () => this.#channel.press({ type, value });
    const set = (/** @type {string} */ key, /** @type {string} */ value) => () => this.#channel.set(key, value);
    const allTabs = findAll(this.#root, "[role=tab]");
    const tabs = allTabs.filter(isShown);
    const here = tabs.findIndex((tab) => tab.ariaSelected === "true");
    const inLesson = this.#root.classList.contains("in-lesson");
    const forward = inLesson ? send("move", "advance") : () => tabs[here + 1]?.click();
    const back = inLesson ? send("move", "back") : () => tabs[here - 1]?.click();
    const usesArrows = target.matches("input, select, [role=tab], .overlay");
    /** @type {(() => unknown) | undefined} */
    const action = {
      PageDown: forward,
      PageUp: back,
      ...(!usesArrows && { ArrowRight: forward, ArrowDown: forward, ArrowLeft: back, ArrowUp: back }),
      ...(!target.matches("input, select, button") && { " ": forward }),
      ...Object.fromEntries((inLesson ? allTabs : tabs).map((tab) => [allTabs.indexOf(tab) + 1, () => tab.click()])),
      n: send("press", "new_sample"),
      f: send("press", "toggle_fit"),
      t: send("press", "toggle_veil"),
      g: send("press", "pin"),
      p: () => this.play(this.#sliderInUse()),
      q: set("sheet", "share"),
      "?": set("sheet", "keys"),
      Escape: set("present", "0"),
    }[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    const ends = inLesson ? find(this.#root, ".lesson-bar").dataset : { first: here === 0, last: here === tabs.length - 1 };
    // In a slide deck's frame, the clicker's next press then reaches the deck.
    if ((action === forward && ends.last) || (action === back && ends.first)) parent.focus();
    event.preventDefault();
    event.stopPropagation();
    if (action === forward || action === back) this.#stop();
    action();
  }
}
