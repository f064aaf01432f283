// The page's session. The first message says where the packs are, and each later one is a request.
// It posts replies as text, and news of itself as { share } or { failed }.
import { startPython } from "./python.js";

addEventListener("message", ({ data: site }) => {
  let turn = start(site);
  onmessage = ({ data: request }) => {
    turn = turn.then(async (answer) => {
      postMessage(await answer(request));
      return answer;
    });
    turn.catch(fail);
  };
}, { once: true });

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  postMessage({ failed: error instanceof WebAssembly.CompileError ? "browser" : "stopped" });
}
// Pyodide only logs some of the ways in which it can fail to start.
addEventListener("unhandledrejection", ({ reason }) => fail(reason));

/** @param {{ base: string, lock: string, bytes: number, first: Record<string, string>, later: Record<string, string> }} site */
async function start({ base, lock, bytes, first, later }) {
  // The browser frees this lock if it ends the worker, which it does without any event.
  navigator.locks?.request(lock, () => new Promise(() => postMessage({ locked: true }))).catch(() => {});
  let received = 0;

  /** @param {string} path */
  async function stream(path) {
    const response = await fetch(new URL(path, base), { priority: "low" }).catch(() => null);
    const { readable, writable } = new TransformStream({
      transform(chunk, onward) {
        postMessage({ share: (received += chunk.length) / bytes });
        onward.enqueue(chunk);
      },
    }, {}, { highWaterMark: Infinity }); // so that the download never waits for its reader
    const failed = () => postMessage({ failed: "download" });
    if (response?.ok && response.body) response.body.pipeTo(writable).catch(failed);
    else failed();
    return new Response(readable);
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

  const packs = Object.fromEntries(Object.entries(first).map(([name, path]) => [name, stream(path)]));
  return (await startPython(packs, download)).answer;
}
