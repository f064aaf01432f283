// Starts the simulator on a page of its own, as page.html lays it out.
import { start } from "./page.js";

/** @param {Transport} transport */
export function startPage(transport) {
  const script = /** @type {HTMLElement} */ (document.getElementById("bokeh"));
  start(/** @type {HTMLElement} */ (document.querySelector(".app")), {
    transport,
    ownsUrl: true,
    // Bokeh loads while the first request is under way.
    bokeh: "Bokeh" in window ? Promise.resolve() : new Promise((resolve) => script.addEventListener("load", resolve)),
    styles: async () => (await fetch(new URL("page.css", import.meta.url))).text(),
  });
}
