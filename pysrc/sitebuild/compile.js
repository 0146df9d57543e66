// Runs compile.py inside Pyodide, on the wheels in the folder that is named on the command line.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const folder = process.argv[2];
const pyodide = await loadPyodide({ packageBaseUrl: folder });
for (const name of readdirSync(folder)) {
  pyodide.FS.writeFile(name, readFileSync(join(folder, name)));
}
pyodide.FS.writeFile("importer.py", readFileSync(new URL("importer.py", import.meta.url)));
pyodide.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
for (const name of await pyodide.globals.get("compile_all")()) {
  writeFileSync(join(folder, name), pyodide.FS.readFile(name));
}
