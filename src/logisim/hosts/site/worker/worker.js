// The page's session. The first message says where the packs are, and each later one is a request.
// It posts replies as text, and news of itself as { share }, { locked } or { failed }.
import { pyodideOptions, startSession } from "./python.js";

const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...new Uint8Array(18)]);

/** @typedef {{ base: string, lock: string, bytes: number, first: Record<string, string>, later: Record<string, string> }} Site */

onmessage = ({ data: site }) => {
  const started = start(site);
  onmessage = async ({ data: request }) => postMessage(await (await started)(request));
};

// The session answers its own faults, so whatever gets here has ended Python.
addEventListener("unhandledrejection", () => fail("stopped"));

/** @param {"browser" | "download" | "stopped"} cause */
function fail(cause) {
  postMessage({ failed: cause });
  return new Promise(() => {}); // the page now ends this worker
}

/** @param {Site} site */
async function start({ base, lock, bytes, first: { wasm, python, ...others }, later }) {
  // A browser ends a worker without any event, but it does free this lock.
  navigator.locks?.request(lock, () => new Promise(() => postMessage({ locked: true }))).catch(() => {});
  let received = 0;

  /** @param {string} path @returns {Promise<ArrayBuffer>} */
  async function fetchPack(path) {
    const response = await fetch(new URL(path, base), { priority: "low" });
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, onward) {
        postMessage({ share: (received += chunk.length) / bytes });
        onward.enqueue(chunk);
      },
    });
    return new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  }

  /** Blocks, because Python is in the middle of an import. @param {string} name */
  function download(name) {
    const request = new XMLHttpRequest();
    request.open("GET", new URL(later[name], base), false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`${later[name]}: ${request.status}`);
    return new Uint8Array(request.response);
  }

  // Python goes first, so that it starts while the libraries arrive.
  const failed = () => fail("download");
  const runtime = [wasm, python].map((path) => fetchPack(path).catch(failed));
  const libraries = Object.values(others).map((path) => Promise.all(runtime).then(() => fetchPack(path)).catch(failed));
  const [binary, standardLibrary] = runtime.map((pack) => pack.then(gunzip).catch(failed));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([import("./pyodide.js"), import("./pyodide.asm.js")]).catch(failed);

  // Pyodide takes these two files by address only. Given a binary that this browser cannot
  // compile, it would wait for ever.
  if (!WebAssembly.validate(await binary)) await fail("browser");
  const realFetch = fetch;
  const asWasm = { headers: { "Content-Type": "application/wasm" } };
  globalThis.fetch = async (url) => (String(url).endsWith(".wasm") ? new Response(await binary, asWasm) : new Response(EMPTY_ZIP));
  const pyodide = await loadPyodide({ createPyodideModule, indexURL: "/", ...pyodideOptions(standardLibrary) });
  globalThis.fetch = realFetch;
  return startSession(pyodide, libraries, download);
}

/** @param {ArrayBuffer} pack */
function gunzip(pack) {
  return new Response(new Blob([pack]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
