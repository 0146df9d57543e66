"""A row's whole distribution: as a list, and as the cumulative function F that the coder uses.

F(x) is the probability of the symbols from 1 up to, but not including, x. A broad row lists it
once. Any other adds its floor for every symbol below x, its seen words' extras, found by bisection,
and the shorter row's F times its weight.
"""

from bisect import bisect_left
from collections.abc import Callable
from heapq import nlargest
from itertools import accumulate

from zerofreq.models.chain import Row
from zerofreq.models.counting.counts import running

TOLERANCE = 1e-9  # a sum this near to 1 is 1, but for rounding
BROAD = 4  # a row that has seen one outcome in so many is worth listing in full, and keeping
Cumulative = Callable[[int], float]


def distribution(row: Row, outcomes: int, base: float = 0.0, scale: float = 1.0) -> list[float]:
    """base + scale * P for every outcome; that of symbol 1 comes first."""
    if _is_broad(row, outcomes):
        return [base + scale * probability for probability in _kept(row, outcomes)]
    return _listed(row, outcomes, base, scale)


def _is_broad(row: Row, outcomes: int) -> bool:
    return row.seen.distinct * BROAD >= outcomes


def _kept(row: Row, outcomes: int) -> list[float]:
    if row.listed is None:
        row.listed = _listed(row, outcomes, 0.0, 1.0)
    return row.listed


def _listed(row: Row, outcomes: int, base: float, scale: float) -> list[float]:
    base += scale * row.floor()
    if row.weight:
        probabilities = distribution(row.shorter, outcomes, base, scale * row.weight)
    else:
        probabilities = [base] * outcomes
    for number, extra in zip(*row.extras(), strict=True):
        probabilities[number - 1] += scale * extra
    return probabilities


def likeliest(probabilities: list[float], count: int) -> list[str]:
    """The symbols of a distribution's largest entries. Of equals, the earlier comes first."""
    ranked = nlargest(count, range(len(probabilities)), probabilities.__getitem__)
    return [chr(i + 1) for i in ranked]


def cumulative(row: Row, outcomes: int) -> Cumulative:
    if row.cumulative is None:
        if _is_broad(row, outcomes):
            row.cumulative = [0.0, 0.0, *accumulate(_kept(row, outcomes))].__getitem__
        else:
            row.cumulative = _Sparse(row, outcomes).below
    return row.cumulative


def total(row: Row, outcomes: int) -> float:
    """The sum of the row's probabilities, which is 1 in a proper model."""
    return cumulative(row, outcomes)(outcomes + 1)


class _Sparse:
    """Where shares are linear in the counts, the counts' own sums serve, whatever the rule."""

    __slots__ = ("floor", "numbers", "per_sum", "per_word", "shorter", "sums", "weight")

    def __init__(self, row: Row, outcomes: int) -> None:
        self.floor, self.weight = row.floor(), row.weight
        if row.rule.linear and row.seen.counts:
            self.numbers, self.sums = row.seen.in_order()[0], row.seen.sums()
            self.per_sum, self.per_word = row.line()
        else:
            self.numbers, extras = row.extras()
            self.sums, self.per_sum, self.per_word = running(extras), 1.0, 0.0
        if row.weight:
            self.shorter = cumulative(row.shorter, outcomes)

    def below(self, number: int) -> float:
        words = bisect_left(self.numbers, number)
        own = self.floor * (number - 1) + self.per_sum * self.sums[words] + self.per_word * words
        return own + self.weight * self.shorter(number) if self.weight else own
