// Starts Python from the packs. It knows of no worker or network, so that tests run it in Node.js.
const UNREACHABLE = "That needs a part of the simulator which could not be downloaded. Check the connection and try again, or reload the page.";
const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...new Uint8Array(18)]);

/**
 * @param {Record<string, Promise<Response>>} first the packs needed to start, as gzip
 * @param {(name: string) => Uint8Array} download gives any other pack, at once
 */
export async function startPython({ wasm, ...first }, download) {
  const unzipped = async (/** @type {Promise<Response>} */ pack) => (await pack).body?.pipeThrough(new DecompressionStream("gzip"));
  const packs = Promise.all(Object.values(first).map(async (pack) => new Response(await unzipped(pack)).arrayBuffer()));
  const runtime = new Response(await unzipped(wasm), { headers: { "Content-Type": "application/wasm" } });
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([import("./pyodide.js"), import("./pyodide.asm.js")]);

  // Pyodide takes these two files by address only. The standard library is in the packs instead.
  const realFetch = fetch;
  globalThis.fetch = async (url) => (String(url).endsWith(".wasm") ? runtime : new Response(EMPTY_ZIP));
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: "/",
    env: { PYTHONPATH: "/python" },
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    fsInit: async (/** @type {any} */ files) => (await packs).forEach((pack) => unpack(files, new Uint8Array(pack))),
  });
  globalThis.fetch = realFetch;

  let isUnreachable = false;
  const canPause = "Suspending" in WebAssembly;
  const host = {
    canPause,
    download(/** @type {string} */ name) {
      isUnreachable = true;
      const pack = download(name);
      isUnreachable = false;
      return pack;
    },
    unpack: (/** @type {any} */ bytes) => unpack(pyodide.FS, bytes.toJs()),
    async startSolver() {
      const { default: loadHighs } = await import("./highs.js");
      const highs = await loadHighs({ wasmBinary: pyodide.FS.readFile("/highs.wasm") });
      return (/** @type {string} */ programme) => solve(highs, JSON.parse(programme));
    },
  };
  const handle = await pyodide.pyimport("logisim.hosts.site.worker.session").start(host);

  /** @param {string} request @returns {Promise<string>} */
  async function answer(request) {
    isUnreachable = false;
    const reply = canPause ? await handle.callPromising(request) : handle(request);
    return isUnreachable ? JSON.stringify({ ...JSON.parse(reply), notice: UNREACHABLE }) : reply;
  }
  return { answer, pyodide };
}

/** packing.py says what a pack is. @param {any} files Pyodide's file system @param {Uint8Array} pack */
function unpack(files, pack) {
  let start = pack.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, start)))) {
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, pack.subarray(start, (start += size)), { canOwn: true });
  }
}

/**
 * The programme of stats/linear_programme.py. Gives the solution, or the reason that there is none.
 * @param {any} highs @param {[gain: number[], rows: number[][], tolerance: number]} programme
 */
function solve(highs, [gain, rows, tolerance]) {
  const model = highs.createModel({
    numCols: gain.length,
    numRows: rows.length,
    colCost: gain.map((each) => -each),
    colLower: gain.map(() => -1),
    colUpper: gain.map(() => 1),
    rowLower: rows.map(() => 0),
    rowUpper: rows.map(() => highs.infinity),
    matrix: {
      format: "csr",
      numRows: rows.length,
      numCols: gain.length,
      starts: [0, ...rows.map((_, row) => (row + 1) * gain.length)],
      indices: rows.flatMap(() => [...gain.keys()]),
      values: rows.flat(),
    },
  });
  try {
    model.options.set({ output_flag: false, primal_feasibility_tolerance: tolerance, dual_feasibility_tolerance: tolerance });
    const { modelStatus } = model.run();
    return modelStatus === highs.constants.modelStatus.optimal ? [...model.getSolution().colValue] : `HiGHS ended with status ${modelStatus}`;
  } finally {
    model.dispose();
  }
}
