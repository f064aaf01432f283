// Runs packing.py under Pyodide: node packing.mjs PYODIDE_FOLDER '{"/mount point": "folder", …}'
const [folder, mounts] = process.argv.slice(2);
const { pathToFileURL } = process.getBuiltinModule("node:url");
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const env = {
  PYTHONPATH: "/ours:/libraries",
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHONHASHSEED: "0", // the same source then gives the same packs
  PYTHONNODEBUGRANGES: "1", // smaller bytecode
};
const pyodide = await loadPyodide({ indexURL: folder, env });
for (const [point, mounted] of Object.entries(JSON.parse(mounts))) pyodide.mountNodeFS(point, mounted);
try {
  const toUnpack = pyodide.runPython("import compression.lzma, compression.zstd, importlib, sys; importlib.invalidate_caches(); set(sys.modules)");
  pyodide.pyimport("logisim.hosts.site.worker.packing").write_packs(toUnpack);
} catch (error) {
  console.error(String(error)); // Node.js would print all of Pyodide's source with it
  process.exitCode = 1;
}
