"""Mixing each order's estimate with the shorter context's."""

from collections.abc import Sequence
from math import fsum

from zerofreq.models.chain import Row, Rule
from zerofreq.models.counting.counts import Followers


class WittenBell(Rule):
    """Expect something new as often as something new has come: T times in N + T."""

    linear = True
    share_formula = ("c", "N + T")
    weight_formula = ("T", "N + T")

    def share(self, count: int, seen: Followers) -> float:
        return count / (seen.total + seen.distinct)

    def weight(self, seen: Followers) -> float:
        return seen.distinct / (seen.total + seen.distinct)


class JelinekMercer(Rule):
    """Trust this order by a fixed amount μ, and the shorter ones by the rest."""

    linear = True
    share_formula = ("μ × c", "N")
    weight_formula = ("1 − μ", "")

    def __init__(self, mu: float) -> None:
        self.mu = mu

    def share(self, count: int, seen: Followers) -> float:
        return self.mu * count / seen.total

    def weight(self, seen: Followers) -> float:
        return 1 - self.mu

    def terms(self, count: int, seen: Followers) -> dict[str, float]:
        return {"μ": self.mu}


class MixedAddK(JelinekMercer):
    """Jelinek-Mercer over add-k estimates. An unseen context has one too, even at k = 0: 1/V."""

    share_formula = ("μ × (c + k)", "N + k × V")

    def __init__(self, mu: float, k: float, size: int) -> None:
        self.mu, self.k, self.size = mu, k, size

    def share(self, count: int, seen: Followers) -> float:
        return self.mu * (count + self.k) / (seen.total + self.k * self.size)

    def terms(self, count: int, seen: Followers) -> dict[str, float]:
        return {"μ": self.mu, "k": self.k}

    def row(self, seen: Followers, shorter: Row) -> Row:
        rule = self if self.k or seen.total else MixedAddK(self.mu, 1, self.size)
        return Row(rule, seen, self.weight(seen), shorter)


def trust(lambdas: Sequence[float], order: int) -> float:
    """An order's μ: its part of the weight that it and the lower orders have between them."""
    own, *lower = lambdas[-order:]
    return own / (own + fsum(lower)) if own else 0.0


def lambdas_of(trusts: Sequence[float]) -> list[float]:
    """The inverse of `trust`: from each μ to the weights, both highest order first."""
    lambdas, rest = [], 1.0
    for mu in trusts:
        lambdas.append(rest * mu)
        rest *= 1 - mu
    return lambdas
