// Runs before the page's own scripts, and only watches.
(() => {
  let asked = 0;
  let answered = 0;
  let mostInFlight = 0;
  let crash = null;
  addEventListener("error", ({ error, message }) => (crash ??= error?.stack ?? message));

  // Every request on the page's channel gets exactly one reply, so counting both is enough.
  window.WebSocket = class extends WebSocket {
    constructor(...settings) {
      super(...settings);
      this.addEventListener("message", ({ data }) => {
        if (typeof data === "string") answered += data.split('\\"reply_to\\"').length - 1;
      });
    }

    send(data) {
      if (typeof data === "string") asked += data.split('\\"inputs\\"').length - 1;
      mostInFlight = Math.max(mostInFlight, asked - answered);
      super.send(data);
    }
  };

  // As querySelectorAll, but through Bokeh's shadow roots.
  function findAll(selector, root = document) {
    const inner = [...root.querySelectorAll("*")].filter((element) => element.shadowRoot);
    return [...root.querySelectorAll(selector), ...inner.flatMap(({ shadowRoot }) => findAll(selector, shadowRoot))];
  }

  function drawn() {
    const seats = findAll("[data-plot]");
    return seats.length > 0 && seats.every((seat) => findAll("canvas", seat).length > 0);
  }

  // A reply can prompt another request a frame later, so calm has to last for several.
  // Resolves to what went wrong, if anything did.
  async function settled(limit) {
    const deadline = performance.now() + limit;
    for (let calm = 0; calm < 4; ) {
      if (performance.now() > deadline) return `Not settled: ${answered} of ${asked} answered, drawn: ${drawn()}`;
      await new Promise(requestAnimationFrame);
      if (crash) return crash;
      calm = asked > 0 && asked === answered && drawn() && document.fonts.status === "loaded" ? calm + 1 : 0;
    }
  }

  function sources(name) {
    // Not all_models, which keeps the plots of a closed view for half a minute.
    const inUse = Bokeh.documents[0].roots().flatMap((root) => [...root.references()]);
    const found = inUse.filter((model) => model.name === name && model.get_column);
    return found.map((source) => Object.fromEntries(source.columns().map((key) => [key, [...source.get_column(key)]])));
  }

  // Whatever scrolls, is cut off, leaves the window or runs into its neighbour.
  function misfits() {
    const found = [];
    const name = (element) => `${element.localName}.${element.className} “${element.textContent.trim().slice(0, 40)}”`;
    const boxes = "aside, main, footer, .app, .caption, .figure, .confusion td, input[type=text]";
    for (const box of [document.documentElement, ...findAll(boxes)]) {
      const [wide, tall] = [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight];
      if (wide > 1 || tall > 1) found.push(`${name(box)} overflows by ${wide} × ${tall}`);
    }
    for (const element of findAll("button, input, select, .labels > *, .notice, .plot")) {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) found.push(`${name(element)} leaves the window`);
    }
    for (const group of [".labels > *", ".equations > math, .figure"]) {
      const elements = findAll(group);
      elements.forEach((one, index) => {
        for (const other of elements.slice(index + 1)) {
          const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
          const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
          const tall = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
          if (wide > 2 && tall > 2) found.push(`${name(one)} covers ${name(other)}`);
        }
      });
    }
    return found;
  }

  window.probe = { settled, sources, misfits, traffic: () => ({ asked, mostInFlight }) };
})();
