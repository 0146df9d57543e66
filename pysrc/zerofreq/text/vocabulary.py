"""The words that a model knows, and the markers that stand beside them."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from zerofreq.errors import ZerofreqError
from zerofreq.settings import MAX_ORDER, Settings
from zerofreq.text.characters import lower, lower_each
from zerofreq.text.files import byte_string
from zerofreq.text.tokens import BREAK, Tokenized, shown, tidy

MARGIN = MAX_ORDER  # BREAKs before a marked stream, so that no slice runs off its front


class Marker(str):
    """A marker's name. Its type tells it from a word that happens to be spelled the same."""

    __slots__ = ()


START, END, UNKNOWN = Marker("<s>"), Marker("</s>"), Marker("<unk>")
UNUSED = Marker("<unused>")  # any of the words that only fill V up to a given size


class Vocabulary:
    """Gives symbols to the words and then the markers.

    Those that a model can predict, its `outcomes`, are numbered 1, 2, 3 and so on.
    """

    def __init__(self, words: dict[str, str], settings: Settings) -> None:
        self.words = words
        self.settings = settings
        predicted = {
            UNKNOWN: settings.unknown != "drop" and not settings.closed,
            END: settings.ends > 0,
            START: settings.starts > 0 and settings.count_start,
        }
        self.outcomes = len(words) + sum(predicted.values())
        self.size = self.outcomes - (settings.unknown == "outside")  # the V of the formulas
        self.unused = _shortfall(self.size, settings)
        self.outcomes += self.unused
        self.size += self.unused
        self._first = [marker for marker in (UNKNOWN, END) if predicted[marker]]
        self._last = [START, *(marker for marker in (UNKNOWN, END) if not predicted[marker])]
        after_unused = len(words) + len(self._first) + self.unused
        self.markers = {m: chr(i) for i, m in enumerate(self._first, len(words) + 1)}
        self.markers |= {m: chr(i) for i, m in enumerate(self._last, after_unused + 1)}
        self.start, self.end, self.unknown = map(self.markers.__getitem__, (START, END, UNKNOWN))

    @cached_property
    def names(self) -> list[str]:
        """The token for each symbol's number."""
        return ["", *self.words, *self._first, *[UNUSED] * self.unused, *self._last]

    def named(self, symbols: str) -> tuple[str, ...]:
        return tuple(shown(self.names[ord(symbol)], self.settings) for symbol in symbols)

    def written(self, symbols: str) -> str:
        return shown(self.settings.joiner.join(self.names[ord(s)] for s in symbols), self.settings)

    def symbol(self, token: str) -> str:
        """A token named on its own. A marker's name means the marker unless a word has it too."""
        if isinstance(token, Marker):
            return self.markers[token]
        return self.words.get(as_token(token, self.settings)) or self.markers.get(
            Marker(token), self.unknown
        )

    def kind(self, symbol: str) -> str:
        kinds = {self.start: "start", self.end: "end", self.unknown: "unknown"}
        return "word" if ord(symbol) <= len(self.words) else kinds.get(symbol, "unused")

    def renumber(self, tokenized: Tokenized) -> str:
        """A tokenised text in this vocabulary's symbols."""
        unknown = "" if self.settings.unknown == "drop" else self.unknown
        tokens = folded(tokenized.types[1:], self.settings)
        table = [BREAK, *(self.words.get(token, unknown) for token in tokens)]
        return tokenized.stream.translate(table)

    def mark(self, stream: str) -> str:
        """Put the markers round each sentence."""
        opening, closing = self.start * self.settings.starts, self.end * self.settings.ends
        marked = opening + stream.replace(BREAK, closing + BREAK + opening)
        return BREAK * MARGIN + marked.removesuffix(opening)


def _shortfall(size: int, settings: Settings) -> int:
    """How many unused words it takes to make V as large as the settings ask."""
    if 0 < settings.vocabulary < size:
        raise ZerofreqError(
            f"vocabulary is {settings.vocabulary:,}, but the training text alone makes "
            f"V = {size:,}. Raise it, leave it out, or raise min-count."
        )
    if not (size or settings.vocabulary or settings.adaptive):
        raise ZerofreqError(
            f"No training word occurs {settings.min_count} times, so the vocabulary is empty. "
            "Lower min-count."
        )
    return max(settings.vocabulary - size, 0)


def as_token(word: str, settings: Settings) -> str:
    """A word named on its own, in the form that it would have inside a text."""
    tidied = tidy(word, settings)
    return byte_string(tidied) if settings.closed else fold(tidied, settings)


def fold(token: str, settings: Settings) -> str:
    return lower(token) if settings.lowercase else token


def folded(tokens: list[str], settings: Settings) -> list[str]:
    return lower_each(tokens) if settings.lowercase else tokens


def numbered(words: Sequence[str]) -> dict[str, str]:
    return {word: chr(number) for number, word in enumerate(words, 1)}


def word_counts(texts: list[Tokenized], settings: Settings) -> Counter[str]:
    """Every word, in order of first appearance. They are counted only if `min_count` asks."""
    counts: Counter[str] = Counter()
    for tokenized in texts:
        tokens = folded(tokenized.types, settings)
        if settings.min_count == 1:
            counts.update(tokens[1:])
        else:
            for symbol, count in Counter(tokenized.stream.replace(BREAK, "")).items():
                counts[tokens[ord(symbol)]] += count
    return counts
