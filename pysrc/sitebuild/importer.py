"""Runs inside Pyodide as `sitecustomize`, and imports from a table of bytecode that it carries.

An import from a zip file reads and unpacks its module twice, through an emulated file system.
Of the time that is left, half goes on compiling regular expressions and the methods of dataclasses
and named tuples. So that is done once, in rehearse.py. The build pins the Python that this alters.
"""

import _sre  # type: ignore[import-not-found]
import gc
import marshal
import sys
from _frozen_importlib import ModuleSpec  # importlib itself is in the table

MODULES: dict[str, tuple[str, bytes]] = {}  # each module's path and code; the build adds them
try:
    NOTED, REHEARSING = marshal.loads(__import__("rehearsed").NOTED), False
except ModuleNotFoundError:
    NOTED, REHEARSING = {}, True

TYPE_CHECKING = False  # importing `typing` needs the importer
if TYPE_CHECKING:
    from typing import Any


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

    def exec_module(self, module: "Any") -> None:
        exec(marshal.loads(MODULES[module.__name__][1]), vars(module))
        if module.__name__ in HASTENED:
            HASTENED[module.__name__](module)


def noted(work: "Any", *question: object) -> "Any":
    answer = NOTED.get(question) or work(*question)
    if REHEARSING:
        NOTED[question] = answer
    return answer


def hasten_patterns(compiler: "Any") -> None:
    """Its `compile` is made to stop short of the last step, whose arguments are plain data."""

    def arguments(pattern: object, flags: int, code: list[int], *rest: object) -> object:
        return pattern, int(flags), list(map(int, code)), *rest

    translate, compiler._sre = compiler.compile, type(sys)("_sre")
    vars(compiler._sre).update(vars(_sre), compile=arguments)
    compiler.compile = lambda text, flags=0: _sre.compile(*noted(translate, text, int(flags)))


def hasten_dataclasses(dataclasses: "Any") -> None:
    """A class with no docstring would have one made from its signature, which is slow."""

    def named(kind: type, *options: object, process: "Any" = dataclasses._process_class) -> object:
        kind.__doc__ = kind.__doc__ or kind.__name__
        return process(kind, *options)

    dataclasses._process_class = named
    dataclasses.exec = lambda source, *names: exec(noted(compile, source, "", "exec"), *names)


def hasten_named_tuples(collections: "Any") -> None:
    collections.eval = lambda source, names: eval(noted(compile, source, "", "eval"), names)


HASTENED = {
    "re._compiler": hasten_patterns,
    "dataclasses": hasten_dataclasses,
    "collections": hasten_named_tuples,
}
sys.meta_path.insert(0, Importer())
gc.disable()  # for good: the bridge makes no cycles, and its tests see to that
