// Seats Bokeh's plots in the layout, under an overlay that holds their handles and readings.
// Positions are shares of the plotting area, from its bottom left.
class Plots {
  #root;
  #model;
  #channel;
  #overlays = {};
  #wired = new WeakSet();
  #pointer = null; // { overlay, across } while a plot is being read
  #sizes;

  constructor(root, model, channel) {
    this.#root = root;
    this.#model = model;
    this.#channel = channel;
    root.addEventListener("pointerdown", ({ target }) => target !== this.#pointer?.overlay && this.#read(null));
    this.#sizes = new ResizeObserver((entries) => {
      for (const { target, contentRect: { width, height } } of entries) {
        const scale = Number(getComputedStyle(target).getPropertyValue("--scale"));
        if (width > 0) channel.send(`size:${target.dataset.overlay}`, [width / scale, height / scale, scale]);
        else if (!target.isConnected) this.#sizes.unobserve(target);
      }
    });
  }

  seat() {
    this.#model.get_child("plots").forEach((element, index) => {
      // A plot can arrive before its seat, and Panel draws only those that are on the page by then.
      const seat = this.#root.querySelector(`[data-plot="${this.#model.plots[index].id}"]`) ?? this.#root.querySelector(".waiting-room");
      if (element && element.parentNode !== seat) seat.prepend(element);
    });
    for (const overlay of this.#root.querySelectorAll("[data-overlay]")) {
      if (!this.#wired.has(overlay)) this.#wire(overlay);
    }
  }

  show(changed = {}) {
    for (const [name, parts] of Object.entries(changed)) {
      const { handles, description } = Object.assign((this.#overlays[name] ??= {}), parts);
      const overlay = this.#root.querySelector(`[data-overlay="${name}"]`);
      if (!overlay) continue;
      overlay.ariaLabel = description;
      const unused = new Map([...overlay.children].map((handle) => [handle.dataset.handle, handle]));
      for (const [key, across, up, role] of handles) {
        const handle = unused.get(key) ?? overlay.appendChild(document.createElement("div"));
        unused.delete(key);
        handle.dataset.handle = key;
        handle.className = role;
        moveTo(handle, across, up);
      }
      unused.forEach((handle) => handle.remove());
    }
    this.#showReading();
  }

  #wire(overlay) {
    this.#wired.add(overlay);
    this.#sizes.observe(overlay);
    let grip = null;
    const position = ({ clientX, clientY }) => {
      const { left, bottom, width, height } = overlay.getBoundingClientRect();
      return [(clientX - left) / width, (bottom - clientY) / height];
    };
    overlay.addEventListener("pointerdown", (event) => {
      grip = event.target.dataset.handle ?? null;
      if (!grip) return this.#read(overlay, position(event)[0]);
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
      if (grip) this.#channel.send(`drag:${grip}`, position(event));
      else this.#read(event.target === overlay ? overlay : null, position(event)[0]);
    });
    // A finger leaves as it lifts, so its reading stays until something else is touched.
    overlay.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "touch" && this.#read(null));
    overlay.addEventListener("pointercancel", () => this.#read(null));
    overlay.addEventListener("blur", () => this.#read(null));
    overlay.addEventListener("focus", () => overlay.matches(":focus-visible") && this.#read(overlay, 0.5));
    overlay.addEventListener("keydown", (event) => {
      const stride = 1 / Math.max(this.#overlays[overlay.dataset.overlay].readings.length - 1, 1);
      const move = { ArrowLeft: -stride, ArrowRight: stride, Home: -1, End: 1 }[event.key];
      if (event.key === "Escape") this.#read(null);
      if (move === undefined) return;
      event.preventDefault();
      this.#read(overlay, Math.min(Math.max((this.#pointer?.across ?? 0.5) + move, 0), 1));
    });
  }

  // The server sends a whole table of readings, and only while one is wanted.
  #read(overlay, across) {
    const pointer = overlay?.hasAttribute("tabindex") ? { overlay, across } : null;
    if (pointer?.overlay !== this.#pointer?.overlay) this.#channel.send("reading", Boolean(pointer));
    if (this.#pointer) this.#pointer.overlay.nextElementSibling.hidden = true;
    this.#pointer = pointer;
    this.#showReading();
  }

  #showReading() {
    if (!this.#pointer) return;
    const { overlay, across } = this.#pointer;
    const { readings } = this.#overlays[overlay.dataset.overlay];
    const box = overlay.nextElementSibling;
    box.hidden = readings.length === 0;
    if (box.hidden) return;
    const [x, y, tip] = readings.reduce((a, b) => (Math.abs(a[0] - across) <= Math.abs(b[0] - across) ? a : b));
    moveTo(box, x, y);
    box.classList.toggle("leftward", x > 0.5);
    box.classList.toggle("downward", y > 0.5);
    refill(box.lastElementChild, tip);
  }
}

function moveTo(element, across, up) {
  element.style.setProperty("--across", across);
  element.style.setProperty("--up", up);
}
