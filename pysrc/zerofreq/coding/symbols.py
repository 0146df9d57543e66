"""The one boundary between a model's floats and the coder's integers.

Symbol x owns the slice from bound(x) to bound(x + 1), where bound(x) = int(F(x) * 2**40) + 2x and
F is the cumulative probability. The 2x keeps rounding from closing a slice. It would also open
one for a word of probability zero, so zeros are refused before they get here.
"""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial

from zerofreq.coding.arithmetic import Decoder
from zerofreq.errors import DamagedFileError

Cumulative = Callable[[int], float]  # F(x), for x from 1 to one past the last symbol
TOLERANCE = 1e-9  # a sum this near to 1 is 1, but for rounding
SCALE = 1 << 40
ONE = int((1 + TOLERANCE) * SCALE)


def bound(below: Cumulative, number: int) -> int:
    return int(below(number) * SCALE) + 2 * (number - 1)


def whole(outcomes: int) -> int:
    """What a model that sums to less than 1 leaves of this is wasted, as it should be."""
    return ONE + 2 * outcomes


def slice_of(below: Cumulative, outcomes: int, symbol: str) -> tuple[int, int, int]:
    """What a coder narrows to: the symbol's two bounds, and the whole."""
    number = ord(symbol)
    return bound(below, number), bound(below, number + 1), whole(outcomes)


def decode_symbol(decoder: Decoder, below: Cumulative, outcomes: int, guess: str = "") -> str:
    """Slices never overlap, so a `guess` whose slice holds the target saves the search."""
    total = whole(outcomes)
    target = decoder.target(total)
    if guess:
        low, high, _ = slice_of(below, outcomes, guess)
        if low <= target < high:
            decoder.narrow(low, high, total)
            return guess
    # The search on F alone is the quicker, and is right unless the target lies in the padding.
    number, beyond, place = 1, outcomes + 1, target / SCALE
    while (middle := (number + beyond) // 2) > number:
        if below(middle) <= place:
            number = middle
        else:
            beyond = middle
    low, high = bound(below, number), bound(below, number + 1)
    if not low <= target < high:
        number = bisect_right(range(1, outcomes + 2), target, key=partial(bound, below))
        if not 1 <= number <= outcomes:
            raise DamagedFileError
        low, high = bound(below, number), bound(below, number + 1)
    decoder.narrow(low, high, total)
    return chr(number)
