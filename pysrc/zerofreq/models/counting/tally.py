"""Counts of counts: how many n-grams occur once, how many twice, and so on.

Good-Turing, Katz and modified Kneser-Ney estimate their discounts from these. They concern every
n-gram, so longer ones are taken a few contexts at a time, and nothing but the tally is kept.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from zerofreq.models.counting.counts import Counts
from zerofreq.text.tokens import BREAK
from zerofreq.work import Progress, Work, batches

BATCH = 4000  # small tables stay in the processor's cache, which makes them three times as fast
Kind = tuple[int, bool]  # an order, and whether its counts are continuation counts


def count_of_counts(counts: Counts, order: int, continuation: bool) -> Work[list[Counter[int]]]:
    """A tally for each order from 1 up. With `continuation`, all but the top use those counts."""
    yield from counts.index.deepen(order)
    wanted = [(n, continuation and n < order) for n in range(1, order + 1)]
    for n, continued in reversed(wanted):
        if (n, continued) in counts.tallies:
            continue
        if n + continued <= 3:
            counts.tallies[n, continued] = yield from _short(counts, n, continued)
        else:
            counts.tallies |= yield from _long(counts, order if continuation else n, continuation)
    return [counts.tallies[kind] for kind in wanted]


def _short(counts: Counts, n: int, continued: bool) -> Work[Counter[int]]:
    """The tally of counts that the index holds."""
    index, followers = counts.index, counts.continuations if continued else counts.followers

    def rows(word: str) -> Iterable[dict[str, int]]:
        if n == 3:
            return index.trigrams[word].values()
        if n == 2 and continued and word != counts.opener:
            return [index.continued[word]]
        return [followers(word).counts]

    words = list(index.after) if n > 1 else [""]
    tally: Counter[int] = Counter()
    for part, progress in batches(f"Estimating discounts for order {n}", len(words), 100):
        yield progress
        each_row = chain.from_iterable(map(rows, words[part]))
        tally.update(chain.from_iterable(map(dict.values, each_row)))
    return tally


def _long(counts: Counts, top: int, descend: bool) -> Work[dict[Kind, Counter[int]]]:
    """The raw counts of the top order and, with `descend`, the continuation counts down to 3."""
    lower = range(top - 1, 2, -1) if descend else ()
    tallies = {(n, n < top): Counter[int]() for n in (top, *lower)}
    done = 0
    for places in _batches(counts):
        yield Progress(f"Estimating discounts for order {top}", done / len(counts.stream))
        done += len(places)
        grams, openings = _grams(counts, places, top)
        tallies[top, False].update(grams.values())
        for n in lower:
            grams = Counter([gram[1:] for gram in grams])
            for gram, count in openings[n].items():
                grams[gram] += count if gram[0] == counts.opener else 0
            tallies[n, True].update(filter(None, grams.values()))
    return tallies


def _grams(
    counts: Counts, places: list[int], n: int
) -> tuple[Counter[str], dict[int, Counter[str]]]:
    """The n-grams that end at these places, and by length those that their sentence cuts short."""
    stream, back = counts.stream, n - 1
    grams: Counter[str] = Counter()
    for start in range(0, len(places), 16 * BATCH):  # one common word can have millions
        grams.update([stream[p - back : p + 1] for p in places[start : start + 16 * BATCH]])
    openings: dict[int, Counter[str]] = defaultdict(Counter)
    for gram in [gram for gram in grams if BREAK in gram]:
        opening = gram.rpartition(BREAK)[2]
        openings[len(opening)][opening] += grams.pop(gram)
    return grams, openings


def _batches(counts: Counts) -> Iterator[list[int]]:
    batch: list[int] = []
    for places in counts.index.places.values():
        batch += places
        if len(batch) >= BATCH:
            yield batch
            batch = []
    yield batch
