"""Byte-pair encoding (Sennrich, Haddow and Birch, 2016): tokens that are pieces of words.

The first 256 pieces are the bytes, so nothing is ever unknown. Each further piece joins the two
that stand side by side most often in the training text.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from heapq import heapify, heappop, heappush
from itertools import chain
from operator import add

from zerofreq.text import characters
from zerofreq.text.files import BYTES, byte_string
from zerofreq.work import Progress, Work

NEVER = chr(0x10FFFF)  # the rank of two pieces that do not join
LONGEST = 32  # characters in a chunk


def chunk_pattern(text: str) -> re.Pattern[str]:
    """No piece spans two chunks. A chunk is a run of one kind, with the space before it."""
    letter, digit, mark, space = characters.classes(text)
    letter += mark
    runs = (f" ?[{kind}]{{1,{LONGEST}}}" for kind in (letter, digit, f"^{letter}{digit}{space}"))
    return re.compile("|".join([*runs, f"[{space}]"]))


def learn_pieces(text: str, merges: int) -> Work[list[str]]:
    """The bytes and then the joined pieces, in the order in which they were learned."""
    pairs = Pairs(Counter(chunk[0] for chunk in chunk_pattern(text).finditer(text)))
    pieces = BYTES[:]
    symbols = {piece: piece for piece in pieces}
    while len(pieces) < 256 + merges and (pair := pairs.commonest()):
        yield Progress("Learning subwords", (len(pieces) - 256) / merges)
        piece = pieces[ord(pair[0])] + pieces[ord(pair[1])]
        if piece not in symbols:  # "a" + "bc" and "ab" + "c" are one piece
            symbols[piece] = chr(len(pieces))
            pieces.append(piece)
        pairs.join(pair, symbols[piece])
    return pieces


class Pairs:
    """Counts of neighbouring pieces. A join recounts only the chunks that it changes."""

    def __init__(self, chunks: Counter[str]) -> None:
        self.chunks = list(map(byte_string, chunks))  # a character for each piece
        self.weights = list(chunks.values())
        self.counts: dict[str, int] = defaultdict(int)
        self.holders: dict[str, set[int]] = defaultdict(set)
        for index, chunk in enumerate(self.chunks):
            for pair in _pairs(chunk):
                self.counts[pair] += self.weights[index]
                self.holders[pair].add(index)
        self.queue = [(-count, pair) for pair, count in self.counts.items()]
        heapify(self.queue)

    def commonest(self) -> str | None:
        """The commonest pair that occurs twice or more. A count in the queue may be too high."""
        while self.queue:
            queued, pair = heappop(self.queue)
            if (count := self.counts[pair]) > 1:
                if count == -queued:
                    return pair
                heappush(self.queue, (-count, pair))
        return None

    def join(self, pair: str, symbol: str) -> None:
        counts, made = self.counts, set()
        for index in self.holders.pop(pair):
            old, weight = self.chunks[index], self.weights[index]
            new = self.chunks[index] = old.replace(pair, symbol)
            if new == old:
                continue
            # Only the stretch from just before the first join to just after the last has changed.
            start, tail = max(old.find(pair) - 1, 0), max(len(old) - old.rfind(pair) - 3, 0)
            for lost in _pairs(old[start : len(old) - tail]):
                counts[lost] -= weight
            for gained in _pairs(new[start : len(new) - tail]):
                counts[gained] += weight
                if symbol in gained:
                    self.holders[gained].add(index)
                    made.add(gained)
        for gained in made:
            heappush(self.queue, (-counts[gained], gained))


def _pairs(chunk: str) -> list[str]:
    return list(map(add, chunk, chunk[1:]))


def piece_splitter(text: str, ranks: Mapping[str, str]) -> Callable[[str], list[str]]:
    """Cuts any part of the text into pieces. `ranks` sorts them in the order they were learned."""

    @cache
    def split(chunk: str) -> list[str]:
        pieces = list(byte_string(chunk))
        joins = [ranks.get(joined, NEVER) for joined in map(add, pieces, pieces[1:])]
        while (first := min(joins, default=NEVER)) != NEVER:
            i = joins.index(first)
            pieces[i : i + 2] = [pieces[i] + pieces[i + 1]]
            del joins[i]
            for near in range(max(i - 1, 0), min(i + 1, len(joins))):
                joins[near] = ranks.get(pieces[near] + pieces[near + 1], NEVER)
        return pieces

    chunks = chunk_pattern(text).findall
    return lambda part: list(chain.from_iterable(map(split, chunks(part))))
