"""Rows whose probabilities are given outright, by a file or a network, and not made from counts."""

from zerofreq.models.chain import BackoffRow, Row, Rule
from zerofreq.models.counting.counts import Followers


class Listed(Followers):
    """In place of counts, each listed word's probability; and the weight for all the others."""

    __slots__ = ("backoff",)

    def __init__(self, probabilities: dict[str, float] | None = None, backoff: float = 1.0) -> None:
        super().__init__(probabilities or {}, 1)  # type: ignore[arg-type]
        self.backoff = backoff


class AsListed(Rule):
    share_formula = ("c", "")

    def share(self, count: float, seen: Followers) -> float:
        return count

    def row(self, seen: Followers, shorter: Row) -> Row:
        return (
            BackoffRow(self, seen, seen.backoff, shorter) if isinstance(seen, Listed) else shorter
        )
