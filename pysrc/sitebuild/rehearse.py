"""Runs inside a Pyodide that started from our library, and goes on to a first result.

What the importer has noted on the way is added to the library, so that no visitor repeats it.
"""

import json
import marshal
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile, ZipInfo

OPERATIONS = ("settings", "score", "why", "size")


async def rehearse(wheel: str, library: str) -> None:
    await import_module("micropip").install(f"emfs:{wheel}", deps=False)
    import_module("zerofreq_modules")
    bridge, texts = import_module("zerofreq.bridge").Bridge(), {"train": "a b a", "text": "a c"}
    jobs = [{"id": i, "op": op, "args": texts} for i, op in enumerate(OPERATIONS)]
    bridge.want(json.dumps({"jobs": jobs, "texts": []}))
    for reply in map(json.loads, iter(bridge.step, "")):
        if "error" in reply:
            raise RuntimeError(reply["error"])
    noted = marshal.dumps(import_module("sitecustomize").NOTED)
    module = compile(f"NOTED = {noted!r}", "rehearsed.py", "exec")
    with ZipFile(library, "a") as archive:
        archive.writestr(ZipInfo("rehearsed.pyc"), MAGIC_NUMBER + bytes(12) + marshal.dumps(module))
