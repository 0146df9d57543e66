"""How often each byte follows each three in a list of words."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import partial

from zerofreq.models.counting.counts import NOTHING, Counts, Followers
from zerofreq.models.counting.packed import count_runs
from zerofreq.models.smoothing.kneser_ney import continuation_counts
from zerofreq.text.files import utf8
from zerofreq.work import Work

OUTCOMES = 257  # byte b is symbol b + 1, and the last symbol ends the word
WORD_END, WORD_START = chr(OUTCOMES), chr(OUTCOMES + 1)
BYTE_SYMBOLS = [chr(byte + 1) for byte in range(256)]
EDGE = b"\xff" * 3  # lies between words, for UTF-8 never has this byte


class SpellingCounts(Counts):
    """`rows` has the contexts of three symbols, and the shorter ones that open a word."""

    def __init__(self, rows: dict[str, dict[str, int]]) -> None:
        self.rows, self.longer = rows, defaultdict[str, list[str]](list)
        for length in (3, 2, 1):
            for context in [*rows, *self.longer]:
                if len(context) == length:
                    self.longer[context[1:]].append(context)
        self.followers = partial(_followers, rows)
        super().__init__(WORD_START)

    def __len__(self) -> int:
        return len(self.rows)

    def contexts(self, length: int) -> Iterable[str]:
        return [context for context in self.rows if len(context) == length]

    def extensions(self, context: str) -> Iterable[Collection[str]]:
        return [
            self.rows.get(longer) or continuation_counts(self, longer).counts
            for longer in self.longer.get(context, ())
        ]


def _followers(rows: dict[str, dict[str, int]], context: str) -> Followers:
    counts = rows.get(context)
    return Followers(counts, sum(counts.values())) if counts else NOTHING


def count_spellings(words: Iterable[str], stage: str) -> Work[SpellingCounts]:
    data = EDGE.join([b"", *map(utf8, words), b""])
    spelled, counts = yield from count_runs(data, 4, stage)
    symbols = spelled.translate([*BYTE_SYMBOLS[:-1], WORD_START])
    contexts = [symbols[start : start + 3] for start in range(0, len(symbols), 4)]
    followers = symbols[3::4].replace(WORD_START, WORD_END)
    rows: dict[str, dict[str, int]] = defaultdict(dict)
    for context, symbol, count in zip(contexts, followers, counts, strict=True):
        rows[context][symbol] = count
    return SpellingCounts(
        {
            WORD_START + c.lstrip(WORD_START) if c[0] == WORD_START else c: row
            for c, row in rows.items()
            if WORD_START not in c.lstrip(WORD_START)  # or it reaches back into the word before
        }
    )
