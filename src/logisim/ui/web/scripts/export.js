// Hands files to the visitor.
function save(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

// The page takes a laptop's size for a moment, so that no window makes the slide's text tiny, or
// its plot narrow.
async function askForPicture(root, channel) {
  const page = root.closest(".page");
  page.style.cssText = "width: 1280px; height: 720px";
  // Plots report their new sizes at the end of the first frame.
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  await channel.deliver("do:export", "picture");
  page.style.cssText = "";
}

// The view as a 1920 × 1080 slide. It is a copy of the page's own HTML and styles, with `plots`
// (SVG from the server) in place of Bokeh's canvases, so it is sharp at any size.
async function savePicture(root, css, plots, fontUrl) {
  const view = root.querySelector("#view");
  const { width, height } = view.getBoundingClientRect();
  const copy = view.cloneNode(true);
  for (const overlay of copy.querySelectorAll("[data-overlay]")) {
    overlay.parentElement.querySelector(".seat").innerHTML = plots[overlay.dataset.overlay];
  }
  copy.style.cssText = `width: ${width}px; height: ${height}px; container: main / inline-size`;
  const fonts = fontUrl
    ? `@font-face { font-family: Inter; font-weight: 400 700; src: url(${await dataUrl(await (await fetch(fontUrl)).blob())}); }`
    : (document.querySelector("[data-logisim-fonts]")?.textContent ?? ""); // from notebook.py
  const style = document.createElement("style");
  style.textContent = css.replaceAll(":host", ".app") + "dfn { text-decoration: none; }" + fonts;
  const slide = Object.assign(document.createElement("div"), { className: "app" });
  slide.style.cssText = "display: block; overflow: visible; background: none";
  slide.append(style, copy);

  const html = new XMLSerializer().serializeToString(slide);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="1920" height="1080" viewBox="-24 -12 ${width + 48} ${height + 24}">
    <foreignObject width="${width + 24}" height="${height + 12}">${html}</foreignObject></svg>`;
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height);
  const context = canvas.getContext("2d");
  context.fillStyle = getComputedStyle(root.querySelector("main")).backgroundColor;
  context.fillRect(0, 0, image.width, image.height);
  context.drawImage(image, 0, 0);
  save("logisim-plot.png", await canvas.convertToBlob());
}
