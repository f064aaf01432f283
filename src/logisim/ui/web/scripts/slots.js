// Fills each data-slot with its HTML, and shows or hides each data-part, as the frame says.
import { findAll } from "./dom.js";

export class Slots {
  #root;
  /** @type {Frame["html"]} */
  #html = {};
  /** @type {Map<string, Control[]>} */
  #slots = new Map();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#findSlots();
  }

  /** Returns whether the layout changed, bringing new inputs or plots with it. @param {Frame["html"]} slots */
  fill(slots) {
    const changed = Object.keys(slots).filter((name) => slots[name] !== this.#html[name]);
    Object.assign(this.#html, slots);
    let relaidOut = false;
    for (const name of changed) {
      for (const element of this.#slots.get(name) ?? []) {
        if (element.dataset.layout === "anew") element.innerHTML = slots[name];
        else refill(element, slots[name]);
        relaidOut ||= "layout" in element.dataset;
      }
    }
    if (relaidOut) this.#findSlots();
    return relaidOut;
  }

  /** @param {Frame["parts"]} parts */
  showParts(parts) {
    for (const element of findAll(this.#root, "[data-part]")) {
      const states = String(element.dataset.part).split(" ").map((part) => parts[part]);
      element.hidden = states.every((state) => state === "gone");
      element.classList.toggle("waiting", states.includes("waiting"));
    }
  }

  #findSlots() {
    this.#slots.clear();
    for (const element of findAll(this.#root, "[data-slot]")) {
      const name = String(element.dataset.slot);
      this.#slots.set(name, [...(this.#slots.get(name) ?? []), element]);
      if (name in this.#html && !("layout" in element.dataset)) refill(element, this.#html[name]);
    }
  }
}

/**
 * As setting innerHTML, but keeps the nodes that match, so the browser lays out only what changed.
 * @param {Element} element @param {string} html
 */
export function refill(element, html) {
  if (/[<&]/.test(html) || element.childNodes.length !== 1 || !(element.firstChild instanceof Text)) {
    const fresh = /** @type {Element} */ (element.cloneNode());
    fresh.innerHTML = html;
    match(element, fresh);
  } else {
    element.firstChild.data = html;
  }
}

/** @param {Element} node @param {Element} fresh */
function match(node, fresh) {
  const wanted = /** @type {Element[]} */ ([...fresh.childNodes]);
  while (node.childNodes.length > wanted.length) node.lastChild?.remove();
  wanted.forEach((want, index) => {
    const have = /** @type {Element | undefined} */ (node.childNodes[index]);
    if (!have) {
      node.append(want);
    } else if (have.nodeName !== want.nodeName || have.attributes?.length !== want.attributes?.length) {
      have.replaceWith(want);
    } else if (have.nodeType === Node.TEXT_NODE) {
      if (have.nodeValue !== want.nodeValue) have.nodeValue = want.nodeValue;
    } else if (!have.isEqualNode(want)) {
      if (!want.getAttributeNames().every((name) => have.hasAttribute(name))) return have.replaceWith(want);
      for (const { name, value } of want.attributes) {
        if (have.getAttribute(name) !== value) have.setAttribute(name, value);
      }
      match(have, want);
    }
  });
}
