"""Runs inside Pyodide as `sitecustomize`, and imports from a table of bytecode that it carries.

An import from a zip file reads and unpacks its module twice, through an emulated file system.
"""

import gc
import marshal
import sys
from _frozen_importlib import ModuleSpec  # importlib itself is in the table

MODULES: dict[str, tuple[str, bytes]] = {}  # each module's path and code; the build adds them


class Importer:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in MODULES:
            return None
        path = MODULES[name][0]
        package = path.endswith("__init__.py")
        spec = ModuleSpec(name, self, origin=path, is_package=package)  # type: ignore[arg-type]
        spec.has_location = True
        return spec

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: object) -> None:
        names = vars(module)
        exec(marshal.loads(MODULES[names["__name__"]][1]), names)


sys.meta_path.insert(0, Importer())
gc.disable()  # for good: the bridge makes no cycles, and its tests see to that
