// Runs compile.py in Pyodide. packing.py puts both in a folder with Pyodide's files and packages.zip.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

try {
  const python = await loadPyodide();
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(new Uint8Array(readFileSync("packages.zip")), "zip", { extractDir });
  python.runPython(readFileSync("compile.py", "utf8"));
  writeFileSync("compiled.zip", python.FS.readFile("compiled.zip"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
