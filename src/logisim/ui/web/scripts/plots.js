// The one adapter from charts, which are data, to Bokeh models.
import { findAll } from "./dom.js";

export class Plots {
  #root;
  #bokeh;
  #layers = ""; // of all the charts; when they change, the plots are built anew
  /** @type {Frame["charts"]} */
  #charts = {};
  /** Each plot's element, which outlives the seat that it sits in. @type {Record<string, HTMLElement>} */
  #holders = {};
  /** Bokeh's views of the plots, and its document. Null while they are being built. @type {{ views: any, document: any } | null} */
  #built = null;

  /** @param {HTMLElement} root @param {Promise<unknown>} bokeh */
  constructor(root, bokeh) {
    this.#root = root;
    this.#bokeh = bokeh;
  }

  get isReady() {
    return this.#built !== null;
  }

  /** @param {Frame["charts"]} charts @param {Record<string, Partial<Chart>>} changed */
  async show(charts, changed) {
    this.#charts = charts;
    const layers = JSON.stringify(Object.entries(charts).map(([name, { styles }]) => [name, Object.keys(styles)]));
    const isNew = layers !== this.#layers;
    if (isNew) {
      this.#layers = layers;
      this.#holders = Object.fromEntries(Object.keys(charts).map((name) => [name, document.createElement("div")]));
    }
    for (const seat of findAll(this.#root, "[data-plot]")) {
      const holder = this.#holders[String(seat.dataset.plot)];
      if (holder && holder.parentNode !== seat) seat.replaceChildren(holder);
    }
    if (isNew) await this.#build();
    else this.#update(changed);
  }

  async #build() {
    const holders = this.#holders;
    if (this.#built) discard(this.#built);
    this.#built = null;
    await this.#bokeh;
    if (holders !== this.#holders || Object.keys(holders).length === 0) return;
    const roots = Object.entries(this.#charts).map(([name, chart]) => plotModel(name, chart));
    const [views] = await Bokeh.embed.embed_items(
      { charts: { version: Bokeh.version, roots } },
      [{ docid: "charts", roots: holders, root_ids: Object.keys(holders) }],
    );
    const built = { views, document: views.roots[0].model.document };
    if (holders !== this.#holders) return discard(built);
    this.#built = built;
    this.#update(this.#charts); // replies may have come meanwhile
  }

  /** @param {Record<string, Partial<Chart>>} changed */
  #update(changed) {
    if (!this.#built) return;
    const model = (/** @type {string} */ id) => this.#built?.document.get_model_by_id(id);
    for (const [name, { x, y, styles = {}, columns = {} }] of Object.entries(changed)) {
      if (x) model(name).x_range.setv({ start: x[0], end: x[1] });
      if (y) model(name).y_range.setv({ start: y[0], end: y[1] });
      for (const [layer, { glyph: _, ...looks }] of Object.entries(styles)) model(`${name}.${layer}`).glyph.setv(looks);
      for (const layer of Object.keys(columns)) {
        const renderer = model(`${name}.${layer}`);
        const data = Object.entries(this.#charts[name].columns[layer]).map(([key, column]) => [key, unpacked(column)]);
        renderer.data_source.setv({ data: Object.fromEntries(data) }, { sync: false, check_eq: false });
        renderer.visible = data[0][1].length > 0; // an empty layer would still cost its painting
      }
    }
  }
}

/** @param {{ views: any, document: any }} built */
function discard({ views, document }) {
  views.clear();
  // Outside programs look for the curves in Bokeh's list of documents, which only ever grows.
  Bokeh.documents.splice(Bokeh.documents.indexOf(document), 1);
}

/** An empty plot, in Bokeh's own serialisation. @param {string} name @param {Chart} chart */
function plotModel(name, { x, y, styles, columns }) {
  const object = (/** @type {string} */ type, /** @type {string} */ id, /** @type {object} */ attributes) => ({ type: "object", name: type, id, attributes });
  const renderers = Object.entries(styles).map(([layer, { glyph }]) => {
    const id = `${name}.${layer}`;
    const data = { type: "map", entries: Object.keys(columns[layer]).map((column) => [column, []]) };
    return object("GlyphRenderer", id, {
      data_source: object("ColumnDataSource", `${id}.source`, { name: layer, data }),
      glyph: object(glyph, `${id}.glyph`, {}),
      selection_glyph: null,
      nonselection_glyph: null,
      visible: false,
    });
  });
  return object("Plot", name, {
    x_range: object("Range1d", `${name} x`, { start: x[0], end: x[1] }),
    y_range: object("Range1d", `${name} y`, { start: y[0], end: y[1] }),
    renderers,
    title: null,
    toolbar_location: null,
    context_menu: null,
    outline_line_color: null,
    background_fill_color: null,
    border_fill_color: null,
    min_border: 2, // Bokeh never wipes a canvas's outermost pixels; `.seat` allows for it
    lod_threshold: null,
    sizing_mode: "stretch_both",
  });
}

/** An array travels as the bytes in each number, 4 or 8, and then the base64 of them all. @param {unknown} column @returns {any} */
function unpacked(column) {
  if (Array.isArray(column)) return column.map(unpacked);
  if (typeof column !== "string") return column;
  const binary = atob(column.slice(1));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new (column[0] === "4" ? Float32Array : Float64Array)(bytes.buffer);
}
