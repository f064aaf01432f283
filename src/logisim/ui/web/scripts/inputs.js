// Native inputs: each sends its data-key, and shows the value that the server holds for it.
class Inputs {
  values = {};
  #root;
  #channel;
  #typing = null;
  #scene;

  constructor(root, channel) {
    this.#root = root;
    this.#channel = channel;
    root.addEventListener("input", ({ target }) => this.#moved(target));
    root.addEventListener("change", ({ target }) => this.#chosen(target));
    root.addEventListener("click", ({ target }) => this.#pressed(target.closest("button")));
    root.addEventListener("submit", (event) => {
      event.preventDefault();
      channel.send(event.target.dataset.send, event.target.querySelector("input").value);
    });
    root.addEventListener("keydown", (event) => this.#keyed(event));
    // A slider jumps to a finger at once. If that finger goes on to scroll, the jump is undone.
    let untouched;
    root.addEventListener("pointerdown", ({ target }) => (untouched = this.values[target.dataset.key]));
    root.addEventListener("pointercancel", ({ target }) => {
      if (target.type === "range" && untouched) channel.send(target.dataset.key, untouched[0]);
    });
    root.addEventListener("focusout", () => (this.#typing = null));
    root.querySelector("dialog").addEventListener("cancel", () => channel.send("sheet", "none"));
  }

  show(changed = {}) {
    Object.assign(this.values, changed);
    for (const input of this.#root.querySelectorAll("[data-key]")) {
      const key = input.dataset.key;
      if (key in this.values && !this.#channel.isAhead(key) && input !== this.#typing) {
        showValue(input, ...this.values[key]);
      }
    }
    this.#root.classList.toggle("present", this.values.present[0]);
    this.#root.classList.toggle("in-lesson", this.values.lesson[0] !== "");
    const scene = `${this.values.view[0]} ${this.values.lesson_step[0]}`;
    if (scene !== this.#scene) {
      this.#scene = scene;
      this.#root.dataset.view = this.values.view[0];
      this.#root.querySelector("main").scrollTop = 0; // on a phone, back to the plots
    }
    this.#root.classList.toggle("homework-on", this.values.homework[0] === "on");
    const dialog = this.#root.querySelector("dialog");
    const wanted = this.values.sheet[0] !== "none";
    if (dialog.isConnected && dialog.open !== wanted && !this.#channel.isAhead("sheet")) {
      wanted ? dialog.showModal() : dialog.close();
    }
  }

  #moved(input) {
    if (input.type === "text") this.#typing = input;
    if (input.type !== "range") return;
    fillTrack(input);
    this.#channel.send(input.dataset.key, stopsOf(input)?.[input.value] ?? input.valueAsNumber);
  }

  #chosen(input) {
    if (input.type === "range" || !input.dataset.key) return;
    this.#typing = null;
    const { key, list } = input.dataset;
    if (list === undefined) {
      this.#channel.send(key, input.type === "checkbox" ? input.checked : input.value);
    } else {
      const ticked = this.#root.querySelectorAll(`[data-key="${key}"]:checked`);
      this.#channel.send(key, [...ticked].map((box) => box.value).join(","));
    }
  }

  #pressed(button) {
    if (button?.dataset.key) this.#channel.send(button.dataset.key, button.value);
    if (button?.dataset.action) this.#channel.send(`do:${button.dataset.action}`, button.value);
  }

  #keyed(event) {
    const { target, key } = event;
    if (key === "Escape" && target === this.#typing) {
      this.#typing = null;
      this.show();
    }
    if (target.role === "spinbutton" && (key === "ArrowUp" || key === "ArrowDown")) {
      event.preventDefault();
      this.#typing = null;
      const step = Number(target.dataset.step) * (key === "ArrowUp" ? 1 : -1);
      const decimals = Math.max(0, 3 - Math.floor(Math.log10(Math.abs(step))));
      target.ariaValueNow = Number((Number(target.ariaValueNow) + step).toFixed(decimals));
      this.#channel.send(target.dataset.key, target.ariaValueNow);
    }
    if (target.role !== "tab") return;
    const tabs = [...target.parentElement.children].filter((tab) => tab.checkVisibility());
    const here = tabs.indexOf(target);
    const next = { ArrowLeft: here - 1, ArrowRight: (here + 1) % tabs.length, Home: 0, End: -1 }[key];
    if (next === undefined) return;
    event.preventDefault();
    tabs.at(next).focus();
    tabs.at(next).click();
  }
}

function showValue(input, value, text) {
  const set = (property, wanted) => input[property] !== wanted && (input[property] = wanted);
  if (input.type === "range") {
    const distances = stopsOf(input)?.map((stop) => Math.abs(Math.log(stop / value)));
    set("valueAsNumber", distances ? distances.indexOf(Math.min(...distances)) : value);
    set("ariaValueText", text);
    fillTrack(input);
  } else if (input.type === "checkbox") {
    set("checked", "list" in input.dataset ? value.split(",").includes(input.value) : value);
  } else if (input.type === "radio") {
    set("checked", input.value === value);
  } else if (input.role === "tab") {
    const selected = input.value === value;
    set("ariaSelected", String(selected));
    if (input.getAttribute("tabindex") !== (selected ? "0" : "-1")) {
      input.tabIndex = selected ? 0 : -1;
      if (selected) input.getRootNode().getElementById("view")?.setAttribute("aria-labelledby", input.id);
    }
  } else if (input.type !== "button") {
    if (input.role === "spinbutton") set("ariaValueNow", String(value));
    set("value", input.type === "text" ? text : value);
  }
}

function stopsOf(slider) {
  return slider.dataset.stops?.split(",").map(Number);
}

function fillTrack(slider) {
  slider.style.setProperty("--share", (slider.value - slider.min) / (slider.max - slider.min));
}
