// What lies over each plot: its draggable dots, its readings and its description.
// Positions are shares of the plotting area, from its bottom left.
import { findAll, on } from "./dom.js";
import { refill } from "./slots.js";

/** @import { Channel } from "./channel.js" */

export class Overlays {
  #root;
  #channel;
  /** @type {Frame["charts"]} */
  #charts = {};
  #wired = new WeakSet();
  /** Where a plot is being read. @type {{ overlay: HTMLElement, across: number } | null} */
  #pointer = null;
  #sizes;

  /** @param {HTMLElement} root @param {Channel} channel */
  constructor(root, channel) {
    this.#root = root;
    this.#channel = channel;
    on(root, "pointerdown", (target) => target !== this.#pointer?.overlay && this.#read(null));
    this.#sizes = new ResizeObserver((entries) => {
      for (const { target, contentRect: { width, height } } of entries) {
        const scale = Number(getComputedStyle(target).getPropertyValue("--scale"));
        if (width > 0) channel.update({ type: "resize", key: nameOf(target), width: width / scale, height: height / scale, scale });
        else if (!target.isConnected) this.#sizes.unobserve(target);
      }
    });
  }

  /** @param {Frame["charts"]} charts */
  show(charts) {
    this.#charts = charts;
    for (const overlay of findAll(this.#root, "[data-overlay]")) {
      if (!this.#wired.has(overlay)) this.#wire(overlay);
      const { handles = [], description = "" } = charts[nameOf(overlay)] ?? {};
      if (overlay.ariaLabel !== description) overlay.ariaLabel = description;
      const unused = new Map(findAll(overlay, "[data-handle]").map((handle) => [handle.dataset.handle, handle]));
      for (const [key, across, up, role] of handles) {
        const handle = unused.get(key) ?? overlay.appendChild(document.createElement("div"));
        unused.delete(key);
        handle.dataset.handle = key;
        handle.className = role;
        moveTo(handle, across, up);
      }
      for (const handle of unused.values()) handle.remove();
    }
    this.#showReading();
  }

  /** @param {HTMLElement} overlay */
  #wire(overlay) {
    this.#wired.add(overlay);
    this.#sizes.observe(overlay);
    /** @type {string | null} */
    let grip = null;
    const position = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const { left, bottom, width, height } = overlay.getBoundingClientRect();
      return { across: (clientX - left) / width, up: (bottom - clientY) / height };
    };
    on(overlay, "pointerdown", (target, event) => {
      grip = target.dataset.handle ?? null;
      if (!grip) return this.#read(overlay, position(event).across);
      event.preventDefault();
      overlay.setPointerCapture(event.pointerId);
      overlay.classList.add("dragging");
    });
    overlay.addEventListener("lostpointercapture", ({ target }) => {
      if (target !== overlay) return;
      grip = null;
      overlay.classList.remove("dragging");
    });
    overlay.addEventListener("pointermove", (event) => {
      if (grip) this.#channel.update({ type: "drag", key: grip, ...position(event) });
      else this.#read(event.target === overlay ? overlay : null, position(event).across);
    });
    // A finger leaves as it lifts, so its reading stays until something else is touched.
    overlay.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "touch" && this.#read(null));
    overlay.addEventListener("pointercancel", () => this.#read(null));
    overlay.addEventListener("blur", () => this.#read(null));
    overlay.addEventListener("focus", () => overlay.matches(":focus-visible") && this.#read(overlay, 0.5));
    overlay.addEventListener("keydown", (event) => {
      const stride = 1 / Math.max(this.#readings(overlay).length - 1, 1);
      const move = { ArrowLeft: -stride, ArrowRight: stride, Home: -1, End: 1 }[event.key];
      if (event.key === "Escape") this.#read(null);
      if (move === undefined) return;
      event.preventDefault();
      this.#read(overlay, Math.min(Math.max((this.#pointer?.across ?? 0.5) + move, 0), 1));
    });
  }

  /** @param {Element} overlay */
  #readings(overlay) {
    return this.#charts[nameOf(overlay)]?.readings ?? [];
  }

  /** The session sends a whole table of readings, and only while one is wanted. @param {HTMLElement | null} overlay */
  #read(overlay, across = 0) {
    const pointer = overlay?.hasAttribute("tabindex") ? { overlay, across } : null;
    if (pointer?.overlay !== this.#pointer?.overlay) this.#channel.update({ type: "hover", value: Boolean(pointer) });
    if (this.#pointer) readingBox(this.#pointer.overlay).hidden = true;
    this.#pointer = pointer;
    this.#showReading();
  }

  #showReading() {
    if (!this.#pointer) return;
    const { overlay, across } = this.#pointer;
    const [readings, box] = [this.#readings(overlay), readingBox(overlay)];
    box.hidden = readings.length === 0;
    if (box.hidden) return;
    const [x, y, tip] = readings.reduce((a, b) => (Math.abs(a[0] - across) <= Math.abs(b[0] - across) ? a : b));
    moveTo(box, x, y);
    box.classList.toggle("leftward", x > 0.5);
    box.classList.toggle("downward", y > 0.5);
    refill(box.children[1], tip);
  }
}

/** @param {Element} overlay */
function nameOf(overlay) {
  return String(overlay.getAttribute("data-overlay"));
}

/** @param {Element} overlay */
function readingBox(overlay) {
  return /** @type {HTMLElement} */ (overlay.nextElementSibling);
}

/** @param {HTMLElement} element @param {number} across @param {number} up */
function moveTo({ style }, across, up) {
  style.setProperty("--across", String(across));
  style.setProperty("--up", String(up));
}
