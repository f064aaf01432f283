// Runs before the page's own scripts, and only watches.
(() => {
  let crash = null;
  addEventListener("error", ({ error, message }) => (crash ??= error?.stack ?? message));
  addEventListener("unhandledrejection", ({ reason }) => (crash ??= `${reason}\n${reason?.stack}`));

  // As querySelectorAll, but through Bokeh's shadow roots.
  function findAll(selector, root = document) {
    const inner = [...root.querySelectorAll("*")].filter((element) => element.shadowRoot);
    return [...root.querySelectorAll(selector), ...inner.flatMap(({ shadowRoot }) => findAll(selector, shadowRoot))];
  }

  // A reply can prompt another request a frame later, so calm has to last for several.
  // Resolves to what went wrong, if anything did.
  async function settled(limit) {
    const deadline = performance.now() + limit;
    let apps = [];
    for (let calm = 0; calm < 4; ) {
      if (performance.now() > deadline) return `Not settled: ${JSON.stringify(apps.map((app) => ({ live: "live" in app.dataset, settled: app.isSettled })))}`;
      await new Promise(requestAnimationFrame);
      if (crash) return crash;
      if (calm === 0) apps = findAll(".app");
      const isCalm = apps.length > 0 && apps.every((app) => "live" in app.dataset && app.isSettled);
      calm = isCalm && document.fonts.status === "loaded" ? calm + 1 : 0;
    }
    return null;
  }

  const models = () => Bokeh.documents.flatMap((each) => [...each.all_models]);

  function look(layer, name) {
    return models().find((model) => model.data_source?.name === layer).glyph[name].value;
  }

  function sources(name) {
    const found = models().filter((model) => model.name === name && model.get_column);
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

  function scrollsSideways() {
    const scrollers = findAll(".app, .app *").filter((box) => getComputedStyle(box).overflowX === "auto");
    const tooWide = [document.documentElement, ...scrollers].filter((box) => box.scrollWidth > box.clientWidth + 1);
    return tooWide.map((box) => `${box.localName}.${box.className}: ${box.scrollWidth - box.clientWidth}`);
  }

  window.probe = { settled, sources, look, misfits, scrollsSideways, findAll };
})();
