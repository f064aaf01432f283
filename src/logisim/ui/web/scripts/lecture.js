// Keys for the lectern, and sliders that play by themselves.
const PLAY_MS = 7000;

class Lecture {
  #root;
  #channel;
  #playing = null;
  #lastSlider = "beta1";

  constructor(root, channel) {
    this.#root = root;
    this.#channel = channel;
    root.ownerDocument.addEventListener("keydown", (event) => this.#keyed(event), true);
    root.addEventListener("click", ({ target }) => !target.closest(".play") && this.#stop());
    root.addEventListener("input", ({ target, isTrusted }) => {
      if (target.type !== "range" || !isTrusted) return;
      this.#lastSlider = target.id;
      this.#stop();
    });
  }

  play(key) {
    const again = this.#playing?.key === key;
    this.#stop();
    const slider = this.#root.querySelector(`#${key}`);
    if (again || !slider?.checkVisibility()) return;
    this.#lastSlider = key;
    const began = performance.now();
    const beat = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1000 : 25;
    const move = () => {
      if (!slider.checkVisibility()) return this.#stop();
      const share = Math.min((performance.now() - began) / PLAY_MS, 1);
      slider.value = Number(slider.min) + share * (slider.max - slider.min);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      if (share === 1) this.#stop();
    };
    const button = slider.parentElement.querySelector(".play");
    button.ariaPressed = "true";
    this.#playing = { key, button, timer: setInterval(move, beat) };
    move();
  }

  // The one last moved, unless the view or the lesson has put it away.
  #sliderInUse() {
    const shown = [...this.#root.querySelectorAll("[type=range]")].filter((slider) => slider.checkVisibility());
    return (shown.find(({ id }) => id === this.#lastSlider) ?? shown[0])?.id;
  }

  #stop() {
    if (!this.#playing) return;
    clearInterval(this.#playing.timer);
    this.#playing.button.ariaPressed = "false";
    this.#playing = null;
  }

  // Single letters act in Present mode only, so that they surprise nobody else.
  #keyed(event) {
    const [target] = event.composedPath();
    const typing = target.type === "text" && !event.key.startsWith("Page");
    const busy = this.#root.querySelector("dialog").open || typing;
    if (!this.#root.classList.contains("present") || busy || event.ctrlKey || event.metaKey || event.altKey) return;
    const send = (key, value = "") => () => this.#channel.send(key, value);
    const allTabs = [...this.#root.querySelectorAll("[role=tab]")];
    const tabs = allTabs.filter((tab) => tab.checkVisibility());
    const here = tabs.findIndex((tab) => tab.ariaSelected === "true");
    const inLesson = this.#root.classList.contains("in-lesson");
    const forward = inLesson ? send("lesson:advance") : () => tabs[here + 1]?.click();
    const back = inLesson ? send("lesson:back") : () => tabs[here - 1]?.click();
    const usesArrows = target.matches("input, select, [role=tab], .overlay");
    // A step's text describes its sample, so only a step that offers a new one gives it up.
    const mayRedraw = !inLesson || this.#root.querySelector("[data-action=new_sample]")?.checkVisibility();
    const action = {
      PageDown: forward,
      PageUp: back,
      ...(!usesArrows && { ArrowRight: forward, ArrowDown: forward, ArrowLeft: back, ArrowUp: back }),
      ...(!target.matches("input, select, button") && { " ": forward }),
      ...Object.fromEntries((inLesson ? allTabs : tabs).map((tab) => [allTabs.indexOf(tab) + 1, () => tab.click()])),
      ...(mayRedraw && { n: send("do:new_sample") }),
      f: send("class:toggle", "show_fit"),
      t: send("class:toggle", "veiled"),
      g: send("class:pin"),
      p: () => this.play(this.#sliderInUse()),
      q: send("sheet", "share"),
      "?": send("sheet", "keys"),
      Escape: send("present", false),
    }[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    if (action === forward || action === back) this.#stop();
    action();
  }
}
