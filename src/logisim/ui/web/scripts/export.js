// Hands files to the visitor.
import { find, findAll } from "./dom.js";

/** @import { Channel } from "./channel.js" */

const SLIDE = { width: 1920, height: 1080 };

/** @param {string} name @param {BlobPart} content */
export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** @param {Blob} blob @returns {Promise<string>} */
export function dataUrl(blob) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(String(reader.result)), onerror: reject });
    reader.readAsDataURL(blob);
  });
}

/**
 * The page takes a laptop's size for a moment, so that no window makes the slide's text tiny, or
 * its plot narrow.
 * @param {HTMLElement} root @param {Channel} channel @param {Host} host
 */
export async function savePicture(root, channel, host) {
  const [page, css] = [/** @type {HTMLElement} */ (root.parentElement), await host.styles()];
  page.style.cssText = "width: 1280px; height: 720px";
  // Plots report their new sizes at the end of the first frame.
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const { picture } = await channel.press({ type: "export", value: "picture" });
  const svg = picture && asSlide(find(root, "#view"), picture, css);
  page.style.cssText = "";
  if (!svg) return;
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(SLIDE.width, SLIDE.height);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = getComputedStyle(find(root, "main")).backgroundColor;
  context.fillRect(0, 0, SLIDE.width, SLIDE.height);
  context.drawImage(image, 0, 0);
  save("logisim-plot.png", await canvas.convertToBlob());
}

/**
 * A copy of the view's own HTML and styles, with `plots` (SVG) in place of Bokeh's canvases, so it
 * is sharp at any size.
 * @param {HTMLElement} view @param {Record<string, string>} plots @param {string} css
 */
function asSlide(view, plots, css) {
  const { width, height } = view.getBoundingClientRect();
  const copy = /** @type {HTMLElement} */ (view.cloneNode(true));
  for (const seat of findAll(copy, "[data-plot]")) seat.innerHTML = plots[String(seat.dataset.plot)];
  // Only attributes are written out, and what an input holds now is not one.
  for (const input of findAll(copy, "input")) [input.defaultValue, input.defaultChecked] = [input.value, input.checked];
  copy.style.cssText = `width: ${width}px; height: ${height}px; container: main / inline-size`;
  const style = Object.assign(document.createElement("style"), { textContent: `${css} dfn { text-decoration: none; }` });
  // A transform, because WebKit does not scale a foreignObject by its viewBox.
  const scale = Math.min(SLIDE.width / (width + 48), SLIDE.height / (height + 24));
  const [left, top] = [(SLIDE.width - scale * width) / 2, (SLIDE.height - scale * height) / 2];
  const slide = Object.assign(document.createElement("div"), { className: "page app" });
  slide.style.cssText = `display: block; container: none; overflow: visible; background: none; transform-origin: 0 0; transform: translate(${left}px, ${top}px) scale(${scale})`;
  slide.append(style, copy);
  const size = `width="${SLIDE.width}" height="${SLIDE.height}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size}><foreignObject ${size}>${new XMLSerializer().serializeToString(slide)}</foreignObject></svg>`;
}
