// What the build puts beside these scripts, or above them.
declare module "*/pyodide.js";
declare module "*/pyodide.asm.js";
declare module "*/highs.js";
declare const SITE: { version: string; files: Record<string, string> };

/** Node.js, for packing.mjs. */
declare const process: any;
