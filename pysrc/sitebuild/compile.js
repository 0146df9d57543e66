// Runs compile.py inside Pyodide, on the wheels in the folder that is named on the command line,
// and then rehearse.py on what that has made.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const folder = process.argv[2];
// Bytecode is a sixth smaller if it knows its lines, but not its columns.
const pyodide = await loadPyodide({ packageBaseUrl: folder, env: { PYTHONNODEBUGRANGES: "1" } });
for (const name of readdirSync(folder)) {
  pyodide.FS.writeFile(name, readFileSync(join(folder, name)));
}
pyodide.FS.writeFile("importer.py", readFileSync(new URL("importer.py", import.meta.url)));
pyodide.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
for (const name of await pyodide.globals.get("compile_all")()) {
  writeFileSync(join(folder, name), pyodide.FS.readFile(name));
}

const [library, wheel] = [join(folder, "library.bin"), "/tmp/zerofreq-0-py3-none-any.whl"];
const visitor = await loadPyodide({ packageBaseUrl: folder, stdLibURL: library });
visitor.FS.writeFile("/tmp/library", readFileSync(library));
visitor.FS.writeFile(wheel, readFileSync(join(folder, "zerofreq-wheel.bin")));
visitor.runPython(readFileSync(new URL("rehearse.py", import.meta.url), "utf8"));
await visitor.globals.get("rehearse")(wheel, "/tmp/library");
writeFileSync(library, visitor.FS.readFile("/tmp/library"));
