// The one adapter from charts, which are data, to Bokeh models.
import { findAll } from "./dom.js";

// Nothing is ever selected, and Bokeh would lay out an empty element for each renderer at each paint.
const BARE = { selection_glyph: null, nonselection_glyph: null, styles: { display: "none" } };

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
  #nextPaint = 0;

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
    const charts = Object.entries(this.#charts);
    const roots = [...charts.map((each) => plotModel(...each)), ...charts.flatMap((each) => sourceModels(...each))];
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
    for (const [name, change] of Object.entries(changed)) update(this.#built.document.get_model_by_id(name), this.#charts[name], change);
    this.#paintAtNextFrame();
  }

  // Left alone, Bokeh waits 1/60 s after a paint before it asks for a frame. It then paints only
  // every other one, and the curves trail their labels. No documented setting changes that.
  #paintAtNextFrame() {
    cancelAnimationFrame(this.#nextPaint);
    this.#nextPaint = requestAnimationFrame(() => {
      for (const view of this.#built?.views.roots ?? []) if (view.model.type === "Plot") view.repaint();
    });
  }
}

/** A layer gets its renderer when it is first drawn, because even an empty one costs time. @param {any} plot @param {Chart} chart @param {Partial<Chart>} change */
function update(plot, chart, { x, y, styles = {}, columns = {} }) {
  if (x) plot.x_range.setv({ start: x[0], end: x[1] });
  if (y) plot.y_range.setv({ start: y[0], end: y[1] });
  const renderers = new Map(plot.renderers.map((/** @type {any} */ renderer) => [renderer.data_source.name, renderer]));
  for (const layer of Object.keys({ ...styles, ...columns })) {
    const [style, renderer] = [chart.styles[layer], renderers.get(layer)];
    const data = sourceData(chart.columns[layer], style);
    const visible = Object.values(data)[0].length > 0;
    const source = plot.document.get_model_by_id(`${plot.id}.${layer}`);
    source.setv({ data }, { sync: false, check_eq: false });
    if (renderer) {
      if (layer in styles) renderer.glyph.setv(glyphLooks(style));
      renderer.visible = visible;
    } else if (visible) {
      const glyph = new Bokeh.Models[style.glyph](glyphLooks(style));
      renderers.set(layer, new Bokeh.Models.GlyphRenderer({ data_source: source, glyph, ...BARE }));
    }
  }
  if (renderers.size > plot.renderers.length) plot.renderers = Object.keys(chart.styles).flatMap((layer) => renderers.get(layer) ?? []);
}

/** @param {{ views: any, document: any }} built */
function discard({ views, document }) {
  views.clear();
  // Outside programs look for the curves in Bokeh's list of documents, which only ever grows.
  Bokeh.documents.splice(Bokeh.documents.indexOf(document), 1);
}

/** A model in Bokeh's own serialisation. @param {string} type @param {string} id @param {object} attributes */
function object(type, id, attributes) {
  return { type: "object", name: type, id, attributes };
}

/** Outside programs look for the curves' sources by name, drawn or not. @param {string} name @param {Chart} chart */
function sourceModels(name, { styles }) {
  return Object.keys(styles).map((layer) => object("ColumnDataSource", `${name}.${layer}`, { name: layer }));
}

/** Without its layers. @param {string} name @param {Chart} chart */
function plotModel(name, { x, y }) {
  return object("Plot", name, {
    x_range: object("Range1d", `${name} x`, { start: x[0], end: x[1] }),
    y_range: object("Range1d", `${name} y`, { start: y[0], end: y[1] }),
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

/** A look that differs by each row's kind becomes a column. @param {Record<string, unknown>} columns @param {Record<string, any>} style */
function sourceData(columns, style) {
  const data = Object.fromEntries(Object.entries(columns).map(([key, column]) => [key, unpacked(column)]));
  for (const [look, value] of Object.entries(style)) {
    if (value?.by_kind) data[look] = Array.from(data.kind, (kind) => value.by_kind[kind]);
  }
  return data;
}

/** @param {Record<string, any>} style */
function glyphLooks(style) {
  const { glyph: _, ...looks } = style;
  return Object.fromEntries(Object.entries(looks).map(([look, value]) => [look, value?.by_kind ? { field: look } : value]));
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
