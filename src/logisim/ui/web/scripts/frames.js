// Puts the server's messages on show; frame.py is the other end. A message holds only what changed.
class Frames {
  #root;
  #model;
  #html = {};
  #slots = new Map();
  #early = new Map(); // changes to Bokeh models that have not arrived yet

  constructor(root, model) {
    this.#root = root;
    this.#model = model;
    this.#findSlots();
  }

  // Returns whether the layout changed, bringing new inputs or plots with it.
  showHtml(slots = {}) {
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

  showModels({ columns = {}, properties = {} } = {}) {
    for (const id of new Set([...Object.keys(columns), ...Object.keys(properties)])) {
      const before = this.#early.get(id) ?? { values: {}, data: null };
      const data = columns[id] ? { ...before.data, ...unpacked(columns[id]) } : before.data;
      this.#early.set(id, { values: { ...before.values, ...properties[id] }, data });
    }
    for (const [id, { values, data }] of this.#early) {
      const target = this.#model.document?.get_model_by_id(id);
      if (!target) continue;
      if (data) values.data = { ...columnsOf(target.data), ...data };
      target.setv(values, { sync: false, check_eq: !data });
      this.#early.delete(id);
    }
  }

  #findSlots() {
    this.#slots.clear();
    for (const element of this.#root.querySelectorAll("[data-slot]")) {
      const name = element.dataset.slot;
      this.#slots.set(name, [...(this.#slots.get(name) ?? []), element]);
      if (name in this.#html && !("layout" in element.dataset)) refill(element, this.#html[name]);
    }
  }
}

// As setting innerHTML, but keeps the nodes that match, so the browser lays out only what changed.
function refill(element, html) {
  if (/[<&]/.test(html) || element.childNodes.length !== 1 || !(element.firstChild instanceof Text)) {
    const fresh = element.cloneNode();
    fresh.innerHTML = html;
    match(element, fresh);
  } else {
    element.firstChild.data = html;
  }
}

function match(node, fresh) {
  const wanted = [...fresh.childNodes];
  while (node.childNodes.length > wanted.length) node.lastChild.remove();
  wanted.forEach((want, index) => {
    const have = node.childNodes[index];
    if (!have) {
      node.append(want);
    } else if (have.nodeName !== want.nodeName || have.attributes?.length !== want.attributes?.length) {
      have.replaceWith(want);
    } else if (have instanceof Text) {
      if (have.data !== want.data) have.data = want.data;
    } else if (!have.isEqualNode(want)) {
      if (!want.getAttributeNames().every((name) => have.hasAttribute(name))) return have.replaceWith(want);
      for (const { name, value } of want.attributes) {
        if (have.getAttribute(name) !== value) have.setAttribute(name, value);
      }
      match(have, want);
    }
  });
}

function columnsOf(data) {
  return data instanceof Map ? Object.fromEntries(data) : data;
}

// Arrays of numbers travel as the bytes in each number, 4 or 8, and then the base64 of them all.
function unpacked(columns) {
  const decoded = (text) => {
    const binary = atob(text.slice(1));
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    return new (text[0] === "4" ? Float32Array : Float64Array)(bytes.buffer);
  };
  return Object.fromEntries(
    Object.entries(columns).map(([name, column]) => [name, typeof column === "string" ? decoded(column) : (column.parts?.map(decoded) ?? column)]),
  );
}
