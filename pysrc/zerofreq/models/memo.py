"""Results that are worked out when they are first asked for."""

from typing import TypeVar

T = TypeVar("T")


class Memo(dict[str, T]):
    """Results by context. Forgets them all when it outgrows the training text, or 2 million."""

    def __init__(self, training_length: int) -> None:
        self.limit = min(max(training_length, 300_000), 2_000_000)

    def keep(self, context: str, result: T) -> T:
        if len(self) > self.limit:
            self.clear()
        self[context] = result
        return result
