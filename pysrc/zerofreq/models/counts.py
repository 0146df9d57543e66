"""What followed each context in the training text.

Contexts of one and two words are read off the index. No table of longer n-grams is ever built:
the places of a longer context are sorted out of its shorter context's when they are first asked
for. So one index serves every order and method, in memory that grows with the text alone.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import TypeVar

from zerofreq.models.index import Index
from zerofreq.text.tokens import BREAK
from zerofreq.text.vocabulary import MARGIN

T = TypeVar("T")
Places = Sequence[int]  # the position of each token that came after a context


class Followers:
    """The words seen after one context: how often each, how many in all, how many different."""

    __slots__ = ("_in_order", "counts", "distinct", "total")

    def __init__(self, counts: dict[str, int], total: int) -> None:
        self.counts = counts
        self.total = total
        self.distinct = len(counts)

    def in_order(self) -> tuple[list[int], list[int]]:
        """The words' numbers, rising, and their counts. Every method codes from the same two."""
        if not hasattr(self, "_in_order"):
            words = sorted(self.counts)
            self._in_order = list(map(ord, words)), list(map(self.counts.__getitem__, words))
        return self._in_order


NOTHING = Followers({}, 0)
_NO_ROWS: dict[str, dict[str, int]] = {}


class Memo(dict[str, T]):
    """Results by context. Forgets them all when it outgrows the training text."""

    def __init__(self, training_length: int) -> None:
        self.limit = max(training_length, 300_000)

    def keep(self, context: str, result: T) -> T:
        if len(self) > self.limit:
            self.clear()
        self[context] = result
        return result


class Counts:
    """The counts in a marked stream of symbols, for the orders that its `index` is deep enough for.

    `given` is the start marker, unless it counts as a word. `opener` is the start marker if just
    one opens each sentence. `raw_totals` counts a context even where nothing follows it.
    """

    def __init__(self, stream: str, given: str, opener: str, raw_totals: bool = False) -> None:
        self.stream = stream
        self.given = given
        self.opener = opener
        self.raw_totals = raw_totals
        self.index = Index(stream, given)
        self.tallies: dict[tuple[int, bool], Counter[int]] = {}
        self._endings: dict[int, Counter[str]] = {}
        self._longer: Memo[Mapping[str, Places]] = Memo(len(stream))
        self._raw: Memo[Followers] = Memo(len(stream))
        self._continued: Memo[Followers] = Memo(len(stream))

    def followers(self, context: str) -> Followers:
        """How often each word came after the context."""
        if known := self._raw.get(context):
            return known
        if len(context) == 2:
            counts = self.index.trigrams.get(context[1], _NO_ROWS).get(context[0])
        else:
            counts = self._count(context)
        unfollowed = self._unfollowed(context) if self.raw_totals and context else 0
        if not (counts or unfollowed):
            return NOTHING
        counts = counts or {}
        return self._raw.keep(context, Followers(counts, sum(counts.values()) + unfollowed))

    def continuations(self, context: str) -> Followers:
        """For each word, after how many different tokens the context and that word came.

        Nothing can come before a sentence's one start marker, so such n-grams keep their counts.
        """
        if context and context[0] == self.opener:
            return self.followers(context)
        if known := self._continued.get(context):
            return known
        counts = self._count_continuations(context)
        if not counts:
            return NOTHING
        return self._continued.keep(context, Followers(counts, sum(counts.values())))

    def _count(self, context: str) -> dict[str, int]:
        if len(context) == 1:
            return Counter(self.index.after.get(context, ()))
        if context:
            return _counted(map(self.stream.__getitem__, self._places(context)))
        unpredicted = self.index.unpredicted
        return {
            word: count for word, count in Counter(self.stream).items() if word not in unpredicted
        }

    def _count_continuations(self, context: str) -> dict[str, int]:
        if not context:
            return Counter(chain.from_iterable(map(set, self.index.after.values())))
        if len(context) == 1:
            return Counter(chain.from_iterable(self.index.trigrams.get(context, _NO_ROWS).values()))
        # Stepping over the context leaves the token before it and the word after it.
        stream, back = self.stream, len(context) + 1
        pairs = {stream[place - back : place + 1 : back] for place in self._places(context)}
        return _counted([pair[1] for pair in pairs if pair[0] != BREAK])

    def _places(self, context: str) -> Places:
        shorter = context[1:]
        if not shorter:
            return self.index.places.get(context, ())
        by_older_word = self._longer.get(shorter)
        if by_older_word is None:
            by_older_word = self._longer.keep(shorter, self._sort_out(shorter))
        return by_older_word.get(context[0], ())

    def _sort_out(self, context: str) -> Mapping[str, Places]:
        stream, back = self.stream, len(context) + 1
        by_older_word = defaultdict(list)
        for place in self._places(context):
            by_older_word[stream[place - back]].append(place)
        return by_older_word

    def _unfollowed(self, context: str) -> int:
        """How many sentences end with the context."""
        length = len(context)
        if length not in self._endings:
            sentences = self.stream.split(BREAK)
            self._endings[length] = Counter(sentence[-length:] for sentence in sentences)
        return self._endings[length][context]

    def __len__(self) -> int:
        return len(self.stream) - MARGIN


def _counted(words: Iterable[str]) -> dict[str, int]:
    """A long context has few words, for which a `Counter` takes longer to set up than to fill."""
    counts: dict[str, int] = {}
    for word in words:
        counts[word] = counts.get(word, 0) + 1
    return counts
