"""A training text, filed under its words.

Every token that a model could be asked to predict is filed under the word before it. Counting then
takes one word's short lists at a time, which is twice as fast as roaming over the whole text.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import partial

from zerofreq.models.memo import Memo
from zerofreq.text.tokens import BREAK
from zerofreq.work import Progress, Work, batches

BATCH = 30_000
FEW_SYMBOLS, LONG = 300, 5000
Seen = dict[str, int] | str  # a count for each token; or, as is usual, the only one that came


class Index:
    """It is only as deep as the highest order that it has been asked for.

    - From order 2, `files[word]` has the word, then the tokens before and after it at each place.
      A long text of few symbols may have `bigrams[word]` instead, which counts those after it.
    - From order 3, `trigrams[word][older]` counts those that came after `older` and the word.
      Those rows that are dicts are also listed in `several`.
    - From order 4, `places[word]` has their positions, from which longer contexts are found.

    The stream's symbols go up to the number `symbols`. `given` is the start marker, unless it
    counts as a word.
    """

    def __init__(self, stream: str, symbols: int, given: str) -> None:
        self.stream, self.symbols, self.unpredicted = stream, symbols, {BREAK, given}
        self.files: dict[str, list[str]] = {}
        self.bigrams: dict[str, dict[str, int]] = {}
        self.trigrams: dict[str, dict[str, Seen]] = {}
        self.several: list[dict[str, int]] = []
        self.places: dict[str, Sequence[int]] = {}
        self._by_older: Memo[str, dict[str, list[int]]] = Memo(len(stream))

    def deepen(self, order: int) -> Work[None]:
        if order >= 2 and not self.words:
            letters = order >= 3 and self.symbols < FEW_SYMBOLS and len(self.stream) > LONG
            yield from self._count_repeats() if letters else self._file_neighbours()
        if order >= 3 and not self.trigrams:
            yield from self._count_trigrams()
        if order >= 4 and not self.places:
            yield from self._file_places()

    @property
    def words(self) -> Collection[str]:
        return self.files or self.bigrams

    def after(self, word: str) -> list[str] | dict[str, int]:
        """The tokens that came after a word: one by one, or already counted."""
        return self.files[word][2::2] if word in self.files else self.bigrams.get(word, [])

    def places_after(self, context: str) -> Sequence[int]:
        """The position of each token that came after a context, sorted out of a shorter one's."""
        shorter = context[1:]
        if not shorter:
            return self.places.get(context, ())
        if (by_older := self._by_older.get(shorter)) is None:
            stream, back = self.stream, len(context)
            by_older = defaultdict(list)
            for place in self.places_after(shorter):
                by_older[stream[place - back]].append(place)
            self._by_older.keep(shorter, by_older)
        return by_older.get(context[0], ())

    def _count_repeats(self) -> Work[None]:
        """Letters make the same few trigrams over and over, and those are best counted in C."""
        stream, counts = self.stream, Counter[tuple[str, str, str]]()
        for part, progress in batches("Counting", len(stream) - 2, 2 * BATCH):
            yield progress
            piece = stream[part.start : part.stop + 2]
            counts.update(zip(piece, piece[1:], piece[2:], strict=False))
        words = dict.fromkeys(word for _, word, _ in counts if word != BREAK)
        bigrams: dict[str, dict[str, int]] = {word: {} for word in words}
        rows: dict[str, dict[str, dict[str, int]]] = {word: {} for word in words}
        for (older, word, token), count in counts.items():
            if word != BREAK and token not in self.unpredicted:
                bigrams[word][token] = bigrams[word].get(token, 0) + count
                if older != BREAK:
                    rows[word].setdefault(older, {})[token] = count
        self.bigrams, self.trigrams = bigrams, {word: {**own} for word, own in rows.items()}
        self.several = [row for own in rows.values() for row in own.values()]

    def _file_neighbours(self) -> Work[None]:
        by_number: list[list[str] | None] = [None] * (self.symbols + 1)
        files, given = {}, ord(max(self.unpredicted))
        older, word = BREAK, BREAK  # `word` is the last token read
        file = by_number[0] = [BREAK]
        for part, progress in batches("Indexing", len(self.stream), BATCH):
            yield progress
            for number in _numbers(self.stream[part]):
                if not (following := by_number[number]):
                    following = by_number[number] = [chr(number)]
                    files[following[0]] = following
                token = following[0]  # the one copy of its symbol, which all the lists share
                if number and number != given:
                    file.append(older)
                    file.append(token)
                older, word, file = word, token, following
        self.files = files

    def _count_trigrams(self) -> Work[None]:
        trigrams: dict[str, dict[str, Seen]] = {}
        several: list[dict[str, int]] = []
        done = reported = 0
        for word, file in self.files.items():
            rows = trigrams[word] = {file[1]: file[2]} if len(file) == 3 else _count(file, several)
            # If the word opened a sentence, nothing came before it.
            if BREAK in rows and isinstance(opening := rows.pop(BREAK), dict):
                opening.clear()
            if (done := done + len(file)) > reported + 2 * BATCH:
                reported = done
                yield Progress("Counting", done / 3 / len(self.stream))
        self.trigrams, self.several = trigrams, list(filter(None, several))

    def _file_places(self) -> Work[None]:
        places: dict[str, array[int]] = defaultdict(partial(array, "i"))
        for part, progress in batches("Indexing longer contexts", len(self.stream), BATCH):
            yield progress
            word = self.stream[part.start - 1]
            for place, token in enumerate(self.stream[part], part.start):
                if token not in self.unpredicted:
                    places[word].append(place)
                word = token
        places.pop(BREAK, None)
        self.places = dict(places)


def _count(file: list[str], several: list[dict[str, int]]) -> dict[str, Seen]:
    rows: dict[str, Seen] = {}
    tokens = iter(file[1:])
    for older, token in zip(tokens, tokens):  # noqa: B905 - a keyword triples the call's time
        if older not in rows:
            rows[older] = token
        elif isinstance(row := rows[older], dict):
            row[token] = row[token] + 1 if token in row else 1
        else:
            rows[older] = row = {token: 2} if token is row else {row: 1, token: 1}
            several.append(row)
    return rows


def _numbers(symbols: str) -> Sequence[int]:
    """The same as `map(ord, symbols)`, without making a string of each."""
    return array("I", symbols.encode("utf-32", "surrogatepass"))[1:]  # after the byte order mark
