"""Every count-based model is a chain of rows, one for each length of context:

    P(w | h) = share(w | h) + weight(h) * P(w | h without its oldest word)

A method is a `Rule` that gives the share and the weight. The chain ends in the uniform
distribution. Scoring, explaining, sampling, ARPA export and coding see only rows.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from math import fsum, inf, log2
from typing import ClassVar

from zerofreq.models.counting.counts import NOTHING, Followers
from zerofreq.models.memo import Memo

TINY = 1e-290  # below this, a float may have lost digits or fallen to 0
Formula = tuple[str, str]  # a numerator and a denominator; an empty denominator is 1


class Rule(ABC):
    """How one order of a model turns counts into a share and a weight.

    In the formulas, c is the word's count after the context, N the context's count, T the number
    of different words seen after it, and V the size of the vocabulary. Other letters are `terms`.
    """

    share_formula: ClassVar[Formula]
    weight_formula: ClassVar[Formula] = ("0", "")
    linear = False  # whether every word gets what passes down, and a seen one a * c + b
    fallback = ""  # says so, if the rule's parameters could not be estimated

    @abstractmethod
    def share(self, count: int, seen: Followers) -> float:
        """What a word with this count keeps for itself."""

    def weight(self, seen: Followers) -> float:
        """What passes down to the shorter context."""
        return 0.0

    def terms(self, count: int, seen: Followers) -> dict[str, float]:
        """The values of the formulas' own letters; d is always the discount."""
        return {}

    def row(self, seen: Followers, shorter: "Row") -> "Row":
        """An unseen context is no evidence, so it leaves everything to the shorter one."""
        return Row(self, seen, self.weight(seen), shorter) if seen.counts else shorter


class Row:
    """The distribution of the next word in one context."""

    __slots__ = ("cumulative", "listed", "rule", "seen", "shorter", "weight")

    def __init__(self, rule: Rule, seen: Followers, weight: float, shorter: "Row") -> None:
        self.rule = rule
        self.seen = seen
        self.weight = weight
        self.shorter = shorter
        self.cumulative: Callable[[int], float] | None = None
        self.listed: list[float] | None = None

    def probability(self, word: str) -> float:
        seen = self.seen
        share = self.rule.share(seen.counts.get(word, 0), seen)
        return share + self.weight * self.shorter.probability(word) if self.weight else share

    def bits(self, word: str) -> float:
        """-log2 P, even where P is too small for a float."""
        probability = self.probability(word)
        if probability > TINY:
            return 0.0 - log2(probability)
        return self.shorter.bits(word) - log2(self.weight) if self.weight else inf

    def floor(self) -> float:
        """The share of a word that was not seen here."""
        return self.rule.share(0, self.seen)

    def shares(self, floor: float = 0.0) -> dict[int, float]:
        """The share, less the floor, for each count that some word has here."""
        seen, share = self.seen, self.rule.share
        return {count: share(count, seen) - floor for count in set(seen.counts.values())}

    def extras(self) -> tuple[Sequence[int], Iterable[float]]:
        """The seen words' numbers, and what each has beyond the floor and what passes down."""
        numbers, counts = self.seen.in_order()
        return numbers, map(self.shares(self.floor()).__getitem__, counts)

    def line(self) -> tuple[float, float]:
        """Under a linear rule, a seen word's extra is a * c + b. These are a and b."""
        once = self.rule.share(1, self.seen)
        per_count = self.rule.share(2, self.seen) - once
        return per_count, once - per_count - self.floor()

    def mass(self, words: Collection[str]) -> float:
        """The probability of all these words together."""
        return fsum(map(self.probability, words))


class BackoffRow(Row):
    """A row in which a seen word has its share alone, and only the others get what passes down."""

    __slots__ = ("_shares",)

    def probability(self, word: str) -> float:
        if word in self.seen.counts:
            return self.rule.share(self.seen.counts[word], self.seen)
        return self.weight * self.shorter.probability(word)

    def bits(self, word: str) -> float:
        return (
            inf if word in self.seen.counts and not self.probability(word) else super().bits(word)
        )

    def extras(self) -> tuple[Sequence[int], Iterable[float]]:
        (numbers, shares), lower, weight = super().extras(), self.shorter.probability, self.weight
        return numbers, [
            own - weight * lower(chr(number)) for number, own in zip(numbers, shares, strict=True)
        ]

    def mass(self, words: Collection[str]) -> float:
        if not hasattr(self, "_shares"):
            self._shares = self.shares().__getitem__
        try:
            return fsum(map(self._shares, map(self.seen.counts.__getitem__, words)))
        except KeyError:  # never with counts: what follows a longer context follows this one
            return super().mass(words)

    def unseen_mass(self) -> float:
        """The shorter context's probability for all the words that were not seen here."""
        return 1 - self.shorter.mass(self.seen.counts)


class Uniform(Rule):
    """Every word is as likely as any other."""

    share_formula = ("1", "V")

    def __init__(self, size: int) -> None:
        self.size = size

    def share(self, count: int, seen: Followers) -> float:
        return 1 / self.size

    def row(self, seen: Followers, shorter: Row) -> Row:
        return shorter  # which is the end of the chain


class End(Row):
    """The last row of every chain."""

    __slots__ = ("each",)

    def __init__(self, size: int) -> None:
        self.rule, self.seen, self.weight = Uniform(size), NOTHING, 0.0
        self.cumulative = self.listed = None
        self.each = self.floor()

    def probability(self, word: str) -> float:
        return self.each

    def mass(self, words: Collection[str]) -> float:
        return len(words) * self.each


Level = tuple[Rule, Callable[[str], Followers]]  # an order's rule, and the counts that it reads


class Chain(Memo[Row]):
    """`chain[context]` is the row for a context, made the first time that it is asked for.

    Unless the chain is `linked`, each row lies straight over the uniform end.
    """

    def __init__(self, levels: Sequence[Level], size: int, linked: bool, length: int) -> None:
        super().__init__(length)
        self.levels = levels
        self.linked = linked
        self.end = End(size)

    def seen(self, context: str) -> Followers:
        """The counts that this context's rule reads."""
        return self.levels[len(context)][1](context)

    def __missing__(self, context: str) -> Row:
        rule, followers = self.levels[len(context)]
        shorter = self[context[1:]] if context and self.linked else self.end
        return self.keep(context, rule.row(followers(context), shorter))
