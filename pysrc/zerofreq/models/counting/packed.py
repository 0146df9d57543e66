"""Counting short runs of bytes.

Up to four bytes are one machine integer, so Python can count them all without a loop of ours.
"""

from array import array
from collections import Counter
from collections.abc import Iterable

from zerofreq.work import Work, batches

BATCH = 100_000


def count_runs(data: bytes, length: int, stage: str) -> Work[tuple[str, Iterable[int]]]:
    """The different runs of this length, padded to four characters each, and their counts."""
    counts: Counter[int] = Counter()
    for part, progress in batches(stage, len(data) - length + 1, BATCH):
        yield progress
        packed = bytearray(4 * (part.stop - part.start))
        for i in range(length):
            packed[i::4] = data[part.start + i : part.stop + i]
        counts.update(memoryview(packed).cast("I"))
    return array("I", counts).tobytes().decode("latin-1"), counts.values()
