// The page of `logisim site`, whose session is in a web worker.
import { startPage } from "./whole_page.js";

/** @type {Record<string, string>} */
const FAILURES = {
  browser: "This browser cannot run the simulator, which needs WebAssembly. Open the same address in a recent Chrome, Edge, Firefox or Safari.",
  download: "The simulator could not be downloaded. Check the connection, then reload this page.",
  stopped: "The simulator has stopped. Reload this page to go on: its address holds your settings.",
};

const starting = /** @type {HTMLElement} */ (document.getElementById("starting"));
const site = JSON.parse(String(starting.dataset.site));
const canRun = "WebAssembly" in window && "DecompressionStream" in window;
const worker = canRun ? new Worker(site.worker, { type: "module" }) : null;
const lock = `logisim ${Math.random()}`;
worker?.postMessage({ ...site, base: location.href, lock });

startPage({
  send: (text) => worker?.postMessage(text),
  listen(onMessage, onLost) {
    const fail = (/** @type {string} */ cause) => {
      worker?.terminate();
      starting.remove();
      onLost(FAILURES[cause]);
    };
    if (!worker) return queueMicrotask(() => fail("browser"));
    worker.addEventListener("error", () => fail(starting.isConnected ? "download" : "stopped"));
    worker.addEventListener("message", ({ data }) => {
      if (typeof data === "string") {
        if (starting.isConnected) goLive();
        onMessage(data);
      } else if (data.failed) fail(data.failed);
      else if (data.locked) navigator.locks.request(lock, () => fail("stopped"));
      else showProgress(data.share);
    });
    preview().then((reply) => {
      if (!reply || !starting.isConnected) return;
      starting.classList.add("previewing");
      onMessage(JSON.stringify(reply));
    });
  },
});

/** The picture of exactly this link, if the build drew one. */
async function preview() {
  const query = location.search.slice(1);
  if (!Object.hasOwn(site.previews, query)) return null;
  const replies = await fetch(site.previews[query]).then((response) => response.json()).catch(() => null);
  return replies?.[matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"];
}

/** Of the download. How long Python then takes to start is not known. @param {number} share */
function showProgress(share) {
  const [bar, words] = [starting.querySelector("progress"), starting.querySelector("b")];
  if (!bar || !words) return;
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
  words.textContent = share < 1 ? `Loading: ${megabytes(share * site.bytes)} of ${megabytes(site.bytes)} MB` : "Starting…";
  if (share < 1) bar.value = share;
  else bar.removeAttribute("value");
}

function goLive() {
  starting.remove();
  // Browsers refuse it over plain http and in some frames, where the site then needs its server.
  (async () => navigator.serviceWorker.register("offline.js"))().catch(() => {});
}
