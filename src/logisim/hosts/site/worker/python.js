// Starts the session from the packs. It knows of no worker or network, so that tests run it in Node.js.
const UNREACHABLE = "That needs a part of the simulator which could not be downloaded. Check the connection and try again, or reload the page.";

/** Options for `loadPyodide`, whose own standard library must be empty. @param {Promise<ArrayBuffer>} python that pack, unzipped */
export function pyodideOptions(python) {
  return {
    env: { PYTHONPATH: "/python" },
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    fsInit: async (/** @type {any} */ files) => unpack(files, new Uint8Array(await python)),
  };
}

/**
 * Gives the function that answers a request.
 * @param {any} pyodide
 * @param {Promise<ArrayBuffer>[]} first the other packs that are needed to start
 * @param {(name: string) => Uint8Array} download gives any later pack, at once
 */
export async function startSession(pyodide, first, download) {
  /** @param {Uint8Array} pack @param {"zstd" | "lzma"} format packs.py says why there are two */
  function install(pack, format) {
    const zipped = pyodide.toPy(pack);
    const bytes = pyodide.pyimport(`compression.${format}`).decompress(zipped);
    unpack(pyodide.FS, bytes.toJs());
    for (const inPython of [zipped, bytes]) inPython.destroy();
  }

  for (const pack of first) install(new Uint8Array(await pack), "zstd");
  pyodide.runPython("import gc, importlib; gc.disable(); importlib.invalidate_caches()");

  let isUnreachable = false;
  const canPause = "Suspending" in WebAssembly;
  const host = {
    canPause,
    loadPack(/** @type {string} */ name) {
      isUnreachable = true;
      install(download(name), "lzma");
      isUnreachable = false;
    },
    async startSolver() {
      host.loadPack("solver");
      const { default: loadHighs } = await import("./highs.js");
      const binary = await WebAssembly.compile(pyodide.FS.readFile("/highs.wasm"));
      // Emscripten's own hook, because this release ignores the `wasmBinary` that it documents.
      const instantiateWasm = (/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ done) => done(new WebAssembly.Instance(binary, imports));
      const highs = await loadHighs({ instantiateWasm });
      return (/** @type {string} */ programme) => solve(highs, JSON.parse(programme));
    },
  };
  const handle = await pyodide.pyimport("logisim.hosts.site.worker.session").start(host);

  /** @param {string} request @returns {Promise<string>} */
  return async (request) => {
    isUnreachable = false;
    const reply = canPause ? await handle.callPromising(request) : handle(request);
    return isUnreachable ? JSON.stringify({ ...JSON.parse(reply), notice: UNREACHABLE }) : reply;
  };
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
