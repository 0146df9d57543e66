"""What followed each context in the training text.

Contexts of one and two words are read off the index, and longer ones are counted when they are
first asked for. So one index serves every order and method, and no table of long n-grams is built.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain

from zerofreq.models.counting.index import Index
from zerofreq.models.memo import Memo
from zerofreq.text.tokens import BREAK
from zerofreq.text.vocabulary import MARGIN


class Followers:
    """The words seen after one context: how often each, how many in all, how many different."""

    __slots__ = ("_in_order", "_sums", "counts", "distinct", "total")

    def __init__(self, counts: dict[str, int], total: int) -> None:
        self.counts = counts
        self.total = total
        self.distinct = len(counts)

    def in_order(self) -> tuple[Sequence[int], Sequence[int]]:
        """The words' numbers, rising, and their counts. Every method codes from the same two."""
        if not hasattr(self, "_in_order"):
            words = sorted(self.counts, key=ord)
            numbers = array("i", list(map(ord, words)))
            self._in_order = numbers, tuple(map(self.counts.__getitem__, words))
        return self._in_order

    def sums(self) -> Sequence[float]:
        """The sum of the first i counts in that order, for each i."""
        if not hasattr(self, "_sums"):
            self._sums = running(self.in_order()[1])
        return self._sums


def running(values: Iterable[float]) -> Sequence[float]:
    return array("d", [0.0, *accumulate(values)])


NOTHING = Followers({}, 0)
_NO_ROWS: dict[str, dict[str, int]] = {}


class Counts:
    """The counts in a marked stream of symbols, for the orders that its `index` is deep enough for.

    - `followers(context)` says how often each word came after the context.
    - `continuations(context)` says after how many different tokens the context and each word came.

    `given` is the start marker, unless it counts as a word. `opener` is the start marker if just
    one opens each sentence. `raw_totals` counts a context even where nothing follows it.
    """

    def __init__(self, stream: str, given: str, opener: str, raw_totals: bool = False) -> None:
        self.stream, self.opener = stream, opener
        self.index = Index(stream, given)
        self.tallies: dict[tuple[int, bool], Counter[int]] = {}
        raw = _Raw(self.index, raw_totals)
        self.followers = raw.__getitem__
        self.continuations = _Continuations(raw, opener).__getitem__

    def __len__(self) -> int:
        return len(self.stream) - MARGIN


class _Raw(Memo[Followers]):
    def __init__(self, index: Index, raw_totals: bool) -> None:
        super().__init__(len(index.stream))
        self.index, self.raw_totals = index, raw_totals
        self.endings: dict[int, Counter[str]] = {}

    def __missing__(self, context: str) -> Followers:
        index = self.index
        if len(context) == 2:
            counts = index.trigrams.get(context[1], _NO_ROWS).get(context[0], NOTHING.counts)
        elif len(context) == 1:
            counts = dict(Counter(index.after.get(context, ())))
        elif context:
            counts = _counted(map(index.stream.__getitem__, index.places_after(context)))
        else:
            counts = {w: c for w, c in Counter(index.stream).items() if w not in index.unpredicted}
        total = sum(counts.values())
        if self.raw_totals and context:
            total += self._unfollowed(context)
        return self.keep(context, Followers(counts, total)) if total else NOTHING

    def _unfollowed(self, context: str) -> int:
        """How many sentences end with the context."""
        length = len(context)
        if length not in self.endings:
            sentences = self.index.stream.split(BREAK)
            self.endings[length] = Counter(sentence[-length:] for sentence in sentences)
        return self.endings[length][context]


class _Continuations(Memo[Followers]):
    def __init__(self, raw: _Raw, opener: str) -> None:
        super().__init__(len(raw.index.stream))
        self.raw, self.opener = raw, opener

    def __missing__(self, context: str) -> Followers:
        index = self.raw.index
        if not context:
            counts = dict(Counter(chain.from_iterable(map(set, index.after.values()))))
        elif context[0] == self.opener:  # nothing can come before it, so the raw counts stand
            return self.raw[context]
        elif len(context) == 1:
            counts = index.continued.get(context, {})
        else:
            # Stepping over the context leaves the token before it and the word after it.
            stream, back = index.stream, len(context) + 1
            pairs = {
                stream[place - back : place + 1 : back] for place in index.places_after(context)
            }
            counts = _counted([pair[1] for pair in pairs if pair[0] != BREAK])
        return self.keep(context, Followers(counts, sum(counts.values()))) if counts else NOTHING


def _counted(words: Iterable[str]) -> dict[str, int]:
    """A long context has few words, for which a `Counter` takes longer to set up than to fill."""
    counts: dict[str, int] = {}
    for word in words:
        counts[word] = counts.get(word, 0) + 1
    return counts
