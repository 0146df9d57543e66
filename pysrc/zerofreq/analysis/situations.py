"""What a model faced at each token of a text, whether it was trained or learns as it reads."""

from collections.abc import Iterator
from typing import NamedTuple

from zerofreq.coding.adaptive.model import AdaptiveModel
from zerofreq.coding.adaptive.reader import Reader
from zerofreq.coding.training import AnyModel
from zerofreq.errors import ZerofreqError
from zerofreq.models.chain import Row
from zerofreq.models.model import Model
from zerofreq.text.reading import Reading
from zerofreq.work import Work, finish


class Situation(NamedTuple):
    """An adaptive model's situation is good only until the next one is taken."""

    model: Model
    context: str
    symbol: str
    token: str

    @property
    def row(self) -> Row:
        return self.model.chain[self.context]


def situation(model: AnyModel, reading: Reading, position: int) -> Work[Situation]:
    if not 0 <= position < len(reading.tokens):
        raise ZerofreqError(
            f"The text has only {len(reading.tokens):,} tokens. Choose one of them."
        )
    token = reading.tokens[position]
    if isinstance(model, Model):
        return Situation(model, *reading.event(position), token)
    reader = _reader(model)
    yield from reader.encode(None, reading.tokens[:position])
    return _facing(reader, token)


def situations(model: AnyModel, reading: Reading) -> Iterator[Situation]:
    if isinstance(model, Model):
        for (context, symbol), token in zip(reading.events(), reading.tokens, strict=True):
            yield Situation(model, context, symbol, token)
        return
    reader = _reader(model)
    for token in reading.tokens:
        yield _facing(reader, token)
        finish(reader.encode(None, [token]))


def _reader(model: AdaptiveModel) -> Reader:
    if model.primer:
        raise ZerofreqError(
            "Blend asks yes-or-no questions about bytes, and never forms a distribution over "
            "words. Choose another method to look inside."
        )
    return Reader(model.settings, model.start)


def _facing(reader: Reader, token: str) -> Situation:
    model = reader.model()
    symbol = reader.words.get(token, model.vocabulary.unknown)
    return Situation(model, reader.learner.tables.history, symbol, token)
