// Runs packing.py under Pyodide: node packing.mjs PYODIDE_FOLDER '{"/mount point": "folder", …}'
const [folder, mounts] = process.argv.slice(2);
const { pathToFileURL } = process.getBuiltinModule("node:url");
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL: folder, env: { PYTHONPATH: "/ours:/libraries", PYTHONDONTWRITEBYTECODE: "1" } });
for (const [point, mounted] of Object.entries(JSON.parse(mounts))) pyodide.mountNodeFS(point, mounted);
try {
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  pyodide.pyimport("logisim.hosts.site.worker.packing").write_packs();
} catch (error) {
  console.error(String(error)); // Node.js would print all of Pyodide's source with it
  process.exitCode = 1;
}
