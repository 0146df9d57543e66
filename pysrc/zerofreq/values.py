"""The kinds of value that a setting can take, each read from Python or from text."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from math import inf
from os import PathLike, fspath
from typing import Any

from zerofreq.errors import ZerofreqError
from zerofreq.methods import SMOLLM2, OwnMethod


class Kind(ABC):
    """`expected` completes the sentence "It must be ..."."""

    expected: str

    @abstractmethod
    def parse(self, text: str) -> Any:
        """The value that the text names. Raises ValueError if it names none."""

    def show(self, value: Any) -> str:
        """The text that `parse` reads back as exactly this value."""
        return str(value)

    def hint(self, text: str) -> str:
        return ""

    def check(self, name: str, value: object) -> Any:
        text = self.show(value).strip().lower()
        try:
            return self.parse(text)
        except ValueError:
            raise ZerofreqError(
                f"{name} cannot be {text!r:.40}.{self.hint(text)} It must be {self.expected}."
            ) from None


class Choice(Kind):
    def __init__(self, *options: str) -> None:
        self.options = options
        self.expected = "one of " + ", ".join(options)

    def parse(self, text: str) -> str:
        return self.options[self.options.index(text.replace("_", "-"))]

    def hint(self, text: str) -> str:
        return nearest(text, self.options)


class Switch(Kind):
    expected = "on or off"

    def parse(self, text: str) -> bool:
        if text in ("on", "true", "yes", "1"):
            return True
        if text in ("off", "false", "no", "0"):
            return False
        raise ValueError(text)

    def show(self, value: Any) -> str:
        return ("on" if value else "off") if isinstance(value, bool) else str(value)


class Number(Kind):
    def __init__(self, low: float, high: float, whole: bool = False) -> None:
        self.low, self.high, self.whole = low, high, whole
        ends = (f"{end:,.9f}".rstrip("0").rstrip(".") for end in (low, high))
        self.expected = f"a {'whole ' if whole else ''}number from {' to '.join(ends)}"

    def parse(self, text: str) -> float:
        value = int(text) if self.whole else float(text)
        if not self.low <= value <= self.high:
            raise ValueError(text)
        return value


class Weights(Kind):
    expected = "numbers with commas between them, none negative and not all 0"

    def parse(self, text: str) -> tuple[float, ...]:
        weights = tuple(map(float, text.split(","))) if text else ()
        if weights and not (min(weights) >= 0 and 0 < sum(weights) < inf):
            raise ValueError(text)
        return weights

    def show(self, value: Any) -> str:
        listed = isinstance(value, Iterable) and not isinstance(value, str)
        return ",".join(map(str, value)) if listed else str(value)


class Thresholds(Weights):
    expected = "whole numbers with commas between them, from 0 for words and never falling"

    def parse(self, text: str) -> tuple[float, ...]:
        counts = tuple(map(int, text.replace(",", " ").split()))
        if counts and (counts[0] or list(counts) != sorted(counts)):
            raise ValueError(text)
        return counts if any(counts) else ()

    def hint(self, text: str) -> str:
        return " To leave out rare words, set min-count." if text[:1] in "123456789" else ""


class MethodChoice(Choice):
    def check(self, name: str, value: object) -> Any:
        return value if isinstance(value, OwnMethod) else super().check(name, value)


class Text(Kind):
    """Taken just as it is, with its case and its spaces."""

    expected = "any text"

    def parse(self, text: str) -> str:
        return text

    def check(self, name: str, value: object) -> str:
        if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
            raise ZerofreqError(f"{name} must be one str, cut as the text is. Join the tokens.")
        if not isinstance(value, str) or len(value) > 1_000_000:
            raise ZerofreqError(f"{name} must be a str of at most a million characters.")
        return value


class Place(Text):
    def check(self, name: str, value: object) -> str:
        place = fspath(value) if isinstance(value, PathLike) else value
        if not isinstance(place, str) or not re.fullmatch(r"[^\0-\x1f]{1,2000}", place.strip()):
            raise ZerofreqError(f"{name} must be a model's name, such as {SMOLLM2}, or a folder.")
        return place.strip()


def nearest(text: str, options: Sequence[str]) -> str:
    """A sentence that suggests the option that the text may be a slip for, or nothing."""
    from difflib import get_close_matches

    return "".join(f" Did you mean {match}?" for match in get_close_matches(text[:40], options, 1))
