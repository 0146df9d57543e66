"""Runs inside Pyodide. Turns into bytecode all that the page imports, and leaves out the rest.

Compiling source is most of what Pyodide does when it starts, so this halves the wait.
"""

import marshal
import sys
import sysconfig
from collections.abc import Callable
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from pkgutil import walk_packages
from zipfile import ZipFile, ZipInfo

LIBRARY = "/lib/python{}{}.zip".format(*sys.version_info)
# Imported only when some request, or some error, first needs them.
LATE = "bz2 lzma compression.zstd difflib ast traceback _colorize encodings.ascii encodings.latin_1"


async def compile_all() -> list[str]:
    micropip, wheel = (next(Path().glob(f"{name}-*.whl")) for name in ("micropip", "zerofreq"))
    ZipFile(micropip).extractall(sysconfig.get_path("purelib"))
    await import_module("micropip").install(f"emfs:{wheel.resolve()}", deps=False)
    found = walk_packages(import_module("zerofreq").__path__, "zerofreq.")
    ours = [name for _, name, _ in found if ".cli" not in name and "__main__" not in name]
    for name in (*ours, *LATE.split()):
        import_module(name)
    used = {getattr(module, "__file__", None) for module in sys.modules.values()}
    return [
        repack(
            LIBRARY,
            "library.bin",
            lambda name: f"{LIBRARY}/{name}" in used or "pyodide/" in name,
        ),
        repack(micropip, "micropip.bin", lambda _: True),
        repack(wheel, "zerofreq-wheel.bin", lambda name: "/cli/" not in name),
    ]


def repack(source: str | Path, target: str, wanted: Callable[[str], bool]) -> str:
    """The archive is left uncompressed: gzipped whole, it is smaller and quicker to unpack."""
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in filter(wanted, sorted(old.namelist())):
            data, compiled = old.read(name), name.endswith(".py")
            if compiled:
                # Docstrings go, except from Pyodide, which reads its own.
                code = compile(
                    data, name, "exec", dont_inherit=True, optimize=0 if "pyodide/" in name else 2
                )
                data = MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            new.writestr(ZipInfo(name + "c" * compiled), data)
    return target
