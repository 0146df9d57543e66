"""Models as ARPA files."""

from os import PathLike
from pathlib import Path

from zerofreq.coding.training import AnyModel, fixed
from zerofreq.models.arpa import read, write
from zerofreq.models.model import Model
from zerofreq.text.files import read_file
from zerofreq.work import Watcher, finish


def to_arpa(model: AnyModel, *, progress: Watcher | None = None) -> write.Arpa:
    """The model in the ARPA format, if that can hold it exactly."""
    return finish(write.write_arpa(fixed(model, "An ARPA file")), progress)


def from_arpa(
    source: str | bytes | PathLike[str], *, progress: Watcher | None = None, **settings: object
) -> Model:
    """A model from an ARPA file's text, its bytes (gzipped or not), or its `pathlib.Path`."""
    data = read_file(Path(source)) if isinstance(source, PathLike) else source
    return finish(read.read_arpa(data, settings), progress)
