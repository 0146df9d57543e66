"""Numbers and quotations as people write them."""

from math import inf, isnan

LONGEST_DENOMINATOR = 100_000


def as_fraction(value: float) -> str | None:
    """The short fraction, such as 5/13, that equals the value but for a float's rounding."""
    from fractions import Fraction

    short = Fraction(value).limit_denominator(LONGEST_DENOMINATOR)
    return str(short) if abs(short - value) <= 1e-15 * abs(value) else None


def as_short(value: float) -> str:
    """A fraction where there is a short one, and otherwise decimals."""
    return as_fraction(value) or f"{value:.6g}"


def as_figure(value: float, places: int = 2) -> str:
    if isnan(value):
        return "none"
    if value == inf:
        return "infinite"
    return f"{value:,.{places}f}" if value < 1e12 else f"{value:.3e}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(text: str, from_end: bool = False) -> str:
    """In quotation marks, and cut short if it is long."""
    if len(text) > 60:
        text = f"…{text[-59:]}" if from_end else f"{text[:59]}…"
    return f"“{text}”"
