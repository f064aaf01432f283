// Native inputs: each sets its data-key, or sends the command in its data-send, and shows the
// value that the session holds for it.
import { find, findAll, isShown, on } from "./dom.js";

/** @import { Channel } from "./channel.js" */

export class Inputs {
  #root;
  #channel;
  #dialog;
  /** @type {Frame["inputs"]} */
  #values = {};
  /** @type {Control | null} */
  #typing = null;
  #scene = "";

  /** @param {HTMLElement} root @param {Channel} channel */
  constructor(root, channel) {
    this.#root = root;
    this.#channel = channel;
    this.#dialog = /** @type {HTMLDialogElement} */ (root.querySelector("#dialog"));
    on(root, "input", (target) => this.#moved(target));
    on(root, "change", (target) => this.#chosen(target));
    on(root, "click", (target, event) => this.#pressed(target.closest("button"), event.detail));
    on(root, "submit", (form, event) => {
      event.preventDefault();
      this.#press(form, find(form, "input").value);
    });
    on(root, "keydown", (target, event) => this.#keyed(target, event));
    // A slider jumps to a finger at once. If that finger goes on to scroll, the jump is undone.
    /** @type {number | undefined} */
    let untouched;
    on(root, "pointerdown", (target) => (untouched = this.#values[target.dataset.key ?? ""]?.[0]));
    on(root, "pointercancel", (target) => target.type === "range" && untouched !== undefined && this.#send(target, untouched));
    on(root, "focusout", () => (this.#typing = null));
    on(this.#dialog, "cancel", () => channel.set("sheet", "none"));
    onBackdropClick(this.#dialog, () => channel.set("sheet", "none"));
  }

  /** @param {Frame["inputs"]} values */
  show(values) {
    this.#values = values;
    for (const input of findAll(this.#root, "[data-key]")) {
      const key = String(input.dataset.key);
      if (key in values && !this.#channel.isAhead(key) && input !== this.#typing) showValue(input, ...values[key]);
    }
    this.#root.classList.toggle("present", values.present[0]);
    this.#root.classList.toggle("in-lesson", values.lesson[0] !== "");
    this.#root.classList.toggle("homework-on", values.homework[0] === "on");
    const scene = `${values.view[0]} ${values.lesson_step[0]}`;
    if (scene !== this.#scene) {
      this.#scene = scene;
      this.#root.dataset.view = values.view[0];
      find(this.#root, "#view").setAttribute("aria-labelledby", `tab-${values.view[0]}`);
      find(this.#root, "main").scrollTop = 0; // on a phone, back to the plots
    }
    const wanted = values.sheet[0] !== "none";
    if (this.#dialog.isConnected && this.#dialog.open !== wanted && !this.#channel.isAhead("sheet")) {
      if (wanted) this.#dialog.showModal();
      else this.#dialog.close();
    }
  }

  /** @param {HTMLElement} input @param {string | number | boolean} value */
  #send({ dataset }, value) {
    this.#channel.update({ type: dataset.send ?? "set", key: dataset.key, value });
  }

  /** @param {HTMLElement} element @param {string} value */
  #press({ dataset }, value) {
    this.#channel.press({ type: String(dataset.send), value, position: dataset.position });
  }

  /** @param {Control} input */
  #moved(input) {
    if (input.type === "text") this.#typing = input;
    if (input.type !== "range") return;
    fillTrack(input);
    this.#send(input, stopsOf(input)?.[input.valueAsNumber] ?? input.valueAsNumber);
  }

  /** @param {Control} input */
  #chosen(input) {
    if (input.type === "range" || !input.dataset.key) return;
    this.#typing = null;
    if ("list" in input.dataset) {
      const ticked = findAll(this.#root, `[data-key="${input.dataset.key}"]:checked`);
      this.#send(input, ticked.map((box) => box.value).join(","));
    } else {
      this.#send(input, input.type === "checkbox" ? input.checked : input.value);
    }
  }

  /** @param {HTMLButtonElement | null} button @param {number} clicks */
  #pressed(button, clicks) {
    // In a lesson, the second click of a pair would act on a step that has not been read.
    if (!button || (clicks > 1 && button.dataset.position && button.value !== "back")) return;
    if (button.dataset.key) this.#send(button, button.value);
    else if (button.dataset.send) this.#press(button, button.value);
  }

  /** @param {Control} target @param {KeyboardEvent} event */
  #keyed(target, event) {
    const { key } = event;
    if (key === "Escape" && target === this.#typing) {
      this.#typing = null;
      this.show(this.#values);
    }
    if (target.role === "spinbutton" && (key === "ArrowUp" || key === "ArrowDown")) {
      event.preventDefault();
      this.#typing = null;
      const step = Number(target.dataset.step) * (key === "ArrowUp" ? 1 : -1);
      const decimals = Math.max(0, 3 - Math.floor(Math.log10(Math.abs(step))));
      target.ariaValueNow = String(Number((Number(target.ariaValueNow) + step).toFixed(decimals)));
      this.#send(target, target.ariaValueNow);
    }
    if (target.role !== "tab") return;
    const tabs = findAll(this.#root, "[role=tab]").filter(isShown);
    const here = tabs.indexOf(target);
    const next = { ArrowLeft: here - 1, ArrowRight: (here + 1) % tabs.length, Home: 0, End: -1 }[key];
    if (next === undefined) return;
    event.preventDefault();
    tabs.at(next)?.focus();
    tabs.at(next)?.click();
  }
}

/** `closedby="any"` does this, but not in Safari. @param {HTMLDialogElement} dialog @param {() => void} close */
export function onBackdropClick(dialog, close) {
  const isOutside = (/** @type {MouseEvent} */ { target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return target === dialog && (x < left || x > right || y < top || y > bottom);
  };
  let beganOutside = false; // a selection of text may end there too
  on(dialog, "pointerdown", (_, event) => (beganOutside = isOutside(event)));
  on(dialog, "click", (_, event) => beganOutside && event.detail < 2 && isOutside(event) && close());
}

/** @param {Control} input @param {any} value @param {string} text */
function showValue(input, value, text) {
  const set = (/** @type {keyof Control} */ property, /** @type {unknown} */ wanted) => input[property] !== wanted && Reflect.set(input, property, wanted);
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
    set("tabIndex", selected ? 0 : -1);
  } else if (input.type !== "button") {
    if (input.role === "spinbutton") set("ariaValueNow", String(value));
    set("value", input.type === "text" ? text : value);
  }
}

/** @param {Control} slider */
function stopsOf(slider) {
  return slider.dataset.stops?.split(",").map(Number);
}

/** @param {Control} slider */
function fillTrack({ style, valueAsNumber, min, max }) {
  style.setProperty("--share", String((valueAsNumber - Number(min)) / (Number(max) - Number(min))));
}
