"""How the work is laid out on this machine. Sums are exact, so nothing here can change a result."""

import os
from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from itertools import pairwise
from threading import Lock
from typing import Any, TypeVar

import numpy as np

from zerofreq.models.transformer.exact import Array

T = TypeVar("T")
Item = TypeVar("Item")
Steps = Generator[None, None, T]  # work that pauses often
MAX_THREADS = 8
WORTH_SHARING = 1 << 19  # numbers in a matrix
FEWEST_ROWS, MOST_ROWS = 32, 256  # that a thread takes at once


def numpy_product(a: Array, b: Array, out: Array) -> None:
    """With few rows in `a`, widening `b` is much of the work, and is best done in the cache."""
    few = a.shape[-2] <= 5
    size = b.shape[1] if b.ndim > 2 else 96 if few else 480  # rows of `b`
    for first in range(0, b.shape[-2], size):
        wide = b[..., first : first + size, :].astype(np.float64)
        part = out[..., first : first + size]
        if few:  # row by row, BLAS does not stop to rearrange `wide`
            np.matmul(wide[..., None, :, :], a[..., None], out=part[..., None])
        else:
            np.matmul(a, wide.mT, out=part)


def roomy(height: int, width: int) -> Array:
    """An empty matrix whose rows do not all start in the same set of the processor's cache."""
    return np.empty((height, width + 8))[:, :width]


def cores() -> int:
    if not find_spec("threadpoolctl"):  # NumPy is often installed without it
        return 1
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_THREADS)


@dataclass
class Machine:
    threads: int = field(default_factory=cores)
    batch: int = 2048  # the tokens that are read at once
    product: Callable[[Array, Array, Array], None] = numpy_product
    busy: Lock = field(default_factory=Lock)

    def working(self) -> AbstractContextManager[object]:
        """Our threads share out all the work. Those of BLAS would only take their cores."""
        return _blas().limit(limits=1) if self.threads > 1 else nullcontext()

    def dot(self, a: Array, b: Array, out: Array | None = None) -> Array:
        """Each row of `a` times each row of `b`, which is stored in a narrower type.

        They are two matrices, or two stacks of them.
        """
        if out is None:
            out = np.empty((*a.shape[:2], b.shape[1])) if b.ndim > 2 else roomy(len(a), len(b))
        if b.ndim > 2 or b.size < WORTH_SHARING or self.busy.locked():
            self.product(a, b, out)
        else:
            shares = evenly(0, len(b), min(self.threads, len(b)))
            self.map(lambda some: self.product(a, b[some], out[:, some]), shares)
        return out

    def by_rows(self, function: Callable[..., Array], *arrays: Array) -> Array:
        """`function(*arrays)`, where each row of the result depends on their same row alone."""
        height = len(arrays[0])
        threads = self.threads if height >= FEWEST_ROWS * self.threads else 1
        shares = evenly(0, height, -(-height // (MOST_ROWS * threads)) * threads)
        return np.concatenate(self.map(lambda some: function(*(x[some] for x in arrays)), shares))

    def map(self, function: Callable[[Item], T], items: Sequence[Item]) -> list[T]:
        """On all threads, unless this is itself a thread's share of something larger."""
        waiting, results = reversed(range(len(items))), dict[int, T]()

        def work() -> None:
            """The last items go first, since later tokens have more to attend to."""
            for place in waiting:
                results[place] = function(items[place])

        threads = min(self.threads, len(items))
        if threads < 2 or not self.busy.acquire(blocking=False):
            return list(map(function, items))
        try:
            _at_once(work, threads)
        finally:
            self.busy.release()
        return [results[place] for place in range(len(items))]


def evenly(start: int, stop: int, count: int) -> list[slice]:
    edges = (start + (stop - start) * i // count for i in range(count + 1))
    return [slice(low, high) for low, high in pairwise(edges)]


def _at_once(work: Callable[[], None], threads: int) -> None:
    promised = [_pool(os.getpid()).submit(work) for _ in range(threads - 1)]
    try:
        work()
    finally:  # even after an interruption, none may go on writing
        for promise in promised:
            promise.result()


@cache
def _pool(_process: int) -> Any:
    """A forked process has none of its parent's threads, and so needs a pool of its own."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(MAX_THREADS)


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
