// Runs `first.py` in the Pyodide of the given folder, which it sees as /work.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
// The columns of each instruction would only underline a traceback, and are a large part of the bytecode.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/work", folder);
pyodide.runPython(readFileSync(new URL("first.py", import.meta.url), "utf8"));
