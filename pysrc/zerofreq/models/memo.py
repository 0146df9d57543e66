"""Results that are worked out when they are first asked for."""

from typing import TypeVar

T = TypeVar("T")
LEAST, MOST = 300_000, 1_500_000


class Memo(dict[str, T]):
    """Results by context. Forgets them all at a limit that grows with the training text."""

    def __init__(self, training_length: int) -> None:
        self.limit = min(max(3 * training_length, LEAST), MOST)

    def keep(self, context: str, result: T) -> T:
        if len(self) > self.limit:
            self.clear()
        self[context] = result
        return result
