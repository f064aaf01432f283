"""What runs under Pyodide: in the browser’s worker, and in Node.js while a site is built."""
