// Runs a built site's packs in Node.js. Reads { folder, site, pyodide, code, requests } as JSON, and
// prints the value of that Python code, the replies to the requests, and the packs that they fetched.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";

// Node.js would print all of Pyodide's source instead.
process.on("uncaughtException", (error) => {
  console.error(error.stack ?? error);
  process.exit(1);
});

const { folder, site, pyodide: indexURL, emptyZip, code, requests } = JSON.parse(readFileSync(0, "utf8"));
const read = (path) => new Uint8Array(readFileSync(join(folder, path)));
const { pyodideOptions, startSession } = await import(pathToFileURL(join(folder, dirname(site.worker), "python.js")));
const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));

const { wasm: _, python, ...others } = site.first;
const pyodide = await loadPyodide({ indexURL, stdLibURL: emptyZip, ...pyodideOptions(gunzipSync(read(python))) });
const fetched = [];
const answer = await startSession(pyodide, Object.values(others).map(read), (name) => {
  fetched.push(name);
  return read(site.later[name]);
});
const replies = [];
for (const request of requests) {
  // oxlint-disable-next-line no-await-in-loop -- a session takes one request at a time
  const reply = JSON.parse(await answer(JSON.stringify(request)));
  replies.push({ ...reply, fetched: fetched.splice(0) });
}
console.log(JSON.stringify({ replies, value: JSON.parse(await pyodide.runPythonAsync(code)) }));
