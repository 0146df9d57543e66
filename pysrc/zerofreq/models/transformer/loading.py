"""Keeps the weights that were last used, since all prompts share them and they are large."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from zerofreq.errors import ZerofreqError
from zerofreq.methods import SMOLLM2
from zerofreq.models.transformer.machine import Machine
from zerofreq.models.transformer.source import (
    Files,
    files_of,
    fingerprint,
    folder_called,
    read_model,
)
from zerofreq.models.transformer.windows import Reader
from zerofreq.work import Work

FINGERPRINTS = {SMOLLM2: 0xAD273201}  # of the pinned revisions


class Loaded(NamedTuple):
    reader: Reader
    fingerprint: int
    words: dict[str, str]  # for a `Vocabulary`


@dataclass
class Loader:
    """The page gives it other files and another machine."""

    files_of: Callable[[str], Files] = files_of
    machine: Callable[[], Machine] = Machine
    kept: dict[object, tuple[Work[None], list[Loaded]]] = field(default_factory=dict)

    def load(self, name: str) -> Work[Loaded]:
        """Whoever needs the weights carries on the one reading of them."""
        files, key = self.files_of(name), (name, _versions(name))
        while True:
            if key not in self.kept:
                outcome: list[Loaded] = []
                self.kept = {key: (self._read(name, files, outcome), outcome)}
            work, outcome = self.kept[key]
            if progress := next(work, None):
                yield progress
            elif outcome:
                return outcome[0]
            else:  # it failed for someone else
                del self.kept[key]

    def _read(self, name: str, files: Files, outcome: list[Loaded]) -> Work[None]:
        with within_memory():
            tokenizer, weights = yield from read_model(files)
            reader = Reader(tokenizer, weights, self.machine())
        found = fingerprint(tokenizer, weights)
        if found != FINGERPRINTS.get(name, found) and not folder_called(name):
            raise ZerofreqError(
                f"The downloaded copy of {name} is damaged. Delete it, and download it again."
            )
        words: dict[str, str] = {}
        for number, piece in enumerate(tokenizer.pieces, 1):
            token = piece.decode("latin-1")
            words[token if token and token not in words else f"<unused {number}>"] = chr(number)
        outcome.append(Loaded(reader, found, words))


LOADER = Loader()


def _versions(name: str) -> tuple[object, ...]:
    """What changes when a folder's files do."""
    if not (folder := folder_called(name)):
        return ()
    paths = sorted([*folder.glob("*.json"), *folder.glob("*.safetensors")])
    stats = (path.stat() for path in paths if path.exists())
    return tuple((stat.st_ino, stat.st_size, stat.st_mtime_ns) for stat in stats)


@contextmanager
def within_memory() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise ZerofreqError(
            "There is not enough memory for this transformer. SmolLM2-135M needs about 1 GB, and "
            "2 to restore a long file. Close other programs or tabs, or choose smaller weights or "
            "another method."
        ) from None
