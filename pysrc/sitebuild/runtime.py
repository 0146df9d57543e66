"""The Python that the page runs: Pyodide, its library, micropip and our wheel."""

import json
import shutil
from pathlib import Path

from sitebuild import tools
from sitebuild.tools import CACHE, MODULES, ROOT

HERE = Path(__file__).parent
PYODIDE = MODULES / "pyodide"
COMPILED = CACHE / "compiled"


def runtime_files() -> dict[str, bytes]:
    """No name ends in .mjs or .whl, which some servers and school networks do not pass."""
    sources = sorted(p for p in (ROOT / "pysrc/zerofreq").rglob("*") if p.suffix in (".py", ".txt"))
    recipe = [
        HERE / "compile.js",
        HERE / "compile.py",
        HERE / "importer.py",
        ROOT / "pyproject.toml",
        PYODIDE / "package.json",
    ]
    tools.once(COMPILED / "stamp", map(Path.read_bytes, [*sources, *recipe]), _compile)
    files = {
        "pyodide.js": PYODIDE / "pyodide.mjs",
        "pyodide.asm.js": PYODIDE / "pyodide.asm.mjs",
        "pyodide.asm.wasm": PYODIDE / "pyodide.asm.wasm",
        **{name: COMPILED / name for name in ("library.bin", "zerofreq-wheel.bin")},
    }
    contents = {f"python/{name}": path.read_bytes() for name, path in files.items()}
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    return contents | {"python/pyodide-lock.json": json.dumps(lock | {"packages": {}}).encode()}


def micropip_wheel() -> Path:
    """The release for Pyodide's Python, which is newer than the one that runs this."""
    folder, pins = CACHE / "micropip", tools.pins("page")

    def download() -> None:
        shutil.rmtree(folder, ignore_errors=True)
        options = ("--quiet", "--no-deps", "--only-binary=:all:", "--python-version=3.14")
        tools.python("-m", "pip", "download", *options, "--dest", folder, *pins)

    tools.once(folder / "stamp", map(str.encode, pins), download)
    return next(folder.glob("*.whl"))


def _compile() -> None:
    shutil.rmtree(COMPILED, ignore_errors=True)
    tools.python("-m", "hatchling", "build", "--target", "wheel", "--directory", COMPILED)
    shutil.copy(micropip_wheel(), COMPILED)
    tools.node("node", HERE / "compile.js", COMPILED)
