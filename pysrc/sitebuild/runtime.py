"""The Python that the page runs: Pyodide, its library, micropip and our wheel."""

import json
import os
import shutil
from pathlib import Path

from sitebuild import tools
from sitebuild.tools import CACHE, MODULES, ROOT
from zerofreq.methods import REVISIONS

HERE = Path(__file__).parent
PYODIDE = MODULES / "pyodide"
COMPILED = CACHE / "compiled"
PLATFORM = "--platform=pyemscripten_2026_0_wasm32"


def runtime_files() -> dict[str, bytes]:
    """No name ends in .mjs or .whl, which some servers and school networks do not pass."""
    sources = sorted(p for p in (ROOT / "pysrc/zerofreq").rglob("*") if p.suffix in (".py", ".txt"))
    recipe = [
        HERE / "compile.js",
        HERE / "compile.py",
        HERE / "importer.py",
        HERE / "rehearse.py",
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


def transformer_files() -> dict[str, bytes]:
    """What the page fetches only with a transformer's weights. `runtime_files` makes them."""
    return {f"transformer/{n}": (COMPILED / n).read_bytes() for n in ("code.bin", "numpy.bin")}


def hub() -> dict[str, object]:
    """Where the Hub's own client looks for the files of a model A/B."""
    path, ask = CACHE / "hub.txt", "hf_hub_url('A/B', '', revision='REVISION')"
    script = (
        f"import sys; from huggingface_hub import hf_hub_url; open(sys.argv[1], 'w').write({ask})"
    )
    inputs = map(str.encode, [*tools.pins("build"), os.environ.get("HF_ENDPOINT", "")])
    tools.once(CACHE / "hub.stamp", inputs, lambda: tools.python("-c", script, path))
    return {"folder": path.read_text(), "revisions": REVISIONS}


def page_wheel(name: str) -> Path:
    """The release for Pyodide's Python, which is newer than the one that runs this."""
    folder, pins = CACHE / "wheels", tools.pins("page")

    def download() -> None:
        shutil.rmtree(folder, ignore_errors=True)
        options = ("--quiet", "--no-deps", "--only-binary=:all:", "--python-version=3.14")
        tools.python("-m", "pip", "download", *options, PLATFORM, "--dest", folder, *pins)

    tools.once(folder / "stamp", map(str.encode, pins), download)
    return next(folder.glob(f"{name}-*.whl"))


def _compile() -> None:
    shutil.rmtree(COMPILED, ignore_errors=True)
    tools.python("-m", "hatchling", "build", "--target", "wheel", "--directory", COMPILED)
    for name in ("micropip", "numpy"):
        shutil.copy(page_wheel(name), COMPILED)
    tools.node("node", HERE / "compile.js", COMPILED)
