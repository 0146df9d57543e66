"""Codes a text's tokens with a trained model, then its unknown words' letters, then its layout."""

from itertools import accumulate, compress
from math import fsum, log2

from zerofreq.coding.arithmetic import Decoder, Encoder
from zerofreq.coding.container import Spent
from zerofreq.coding.habits import code_number
from zerofreq.coding.layout import code_layout
from zerofreq.coding.symbols import bound, decode_symbol, encode_symbol, whole
from zerofreq.errors import ZerofreqError
from zerofreq.figures import as_short
from zerofreq.models.costs import Bill, Fix, Zero, price, smoothing_fix, zero_at
from zerofreq.models.cumulative import TOLERANCE, cumulative
from zerofreq.models.model import Model
from zerofreq.models.spelling import OUTCOMES, Speller, grams, read_word
from zerofreq.text.files import MAX_SIZE
from zerofreq.text.reading import Reading
from zerofreq.text.tokens import BREAK
from zerofreq.work import Progress, Work, batches


class ZeroProbabilityError(ZerofreqError):
    """Coding stopped at a token that has no slice. `position` counts tokens from 0."""

    def __init__(self, zero: Zero, fix: Fix) -> None:
        super().__init__(
            f"Coding stopped at token {zero.position + 1:,}: {zero.reason}, so it has "
            f"probability 0 ({zero.cause}) and the coder has no room for it. {fix.label}."
        )
        self.token, self.position, self.cause = zero.text, zero.position, zero.cause


def encode(encoder: Encoder, text: str, model: Model, bill: Bill | None) -> Work[Spent]:
    bill = bill or (yield from price(model, (yield from model.read(text))))
    reading = bill.reading
    if bill.zeros:
        raise ZeroProbabilityError(zero_at(model, reading, min(bill.zeros)), smoothing_fix(model))
    encode_lengths(encoder, model, reading)
    layout = encoder.bits
    wasted = yield from encode_tokens(encoder, model, reading)
    yield from encode_spellings(encoder, model.speller, list(reading.unknown.values()))
    layout -= encoder.bits
    words = list(compress(reading.tokens, reading.written))
    openings = _openings(reading.sentences, len(words))
    yield from code_layout(encoder, model.settings, words, openings, (reading, text))
    layout += encoder.bits
    return Spent(len(bill.bits), fsum(bill.bits), fsum(bill.spelling.values()), layout, wasted)


def decode(decoder: Decoder, count: int, model: Model) -> Work[str]:
    lasts = decode_lengths(decoder, model, count)
    sentences = yield from decode_tokens(decoder, model, count, lasts)
    unknown, names = model.vocabulary.unknown, model.vocabulary.names
    spelled = iter((yield from decode_spellings(decoder, model.speller, sentences.count(unknown))))
    words = [next(spelled) if s == unknown else names[ord(s)] for s in sentences if s != BREAK]
    openings = _openings(sentences, len(words))
    return (yield from code_layout(decoder, model.settings, words, openings, None))


def _openings(sentences: str, count: int) -> set[int]:
    return set(accumulate(map(len, sentences.split(BREAK)))) - {0, count}


def encode_tokens(encoder: Encoder, model: Model, reading: Reading) -> Work[float]:
    """Returns the bits that were wasted on probability which the model gives to no word."""
    outcomes, wasted = model.vocabulary.outcomes, list[float]()
    parts = whole(outcomes)
    for block in reading.blocks():
        slices, wastes = [], []
        for contexts, symbols, progress in block.batches("Compressing"):
            yield progress
            for context, symbol in zip(contexts, symbols, strict=True):
                below, number = cumulative(model.chain[context], outcomes), ord(symbol)
                slices.append((bound(below, number), bound(below, number + 1)))
                if not model.proper:
                    wastes.append(waste(model, below(outcomes + 1)))
        for low, high in block.in_order(slices):
            encoder.narrow(low, high, parts)
        wasted += block.in_order(wastes) if wastes else ()
    return fsum(wasted)


def waste(model: Model, mass: float) -> float:
    if mass <= 1 + TOLERANCE:
        return -log2(mass) if mass < 1 - TOLERANCE else 0.0
    if model.settings.method == "stupid-backoff":
        remedy = "Stupid backoff gives scores, not probabilities: choose another method."
    else:
        remedy = "V leaves out the unknown word: set unknown to slot."
    raise ZerofreqError(
        f"This model's probabilities sum to {as_short(mass)}, and a coder has only 1 to share "
        f"out. {remedy}"
    )


def encode_lengths(encoder: Encoder, model: Model, reading: Reading) -> None:
    """Sentences that no marker ends need their lengths told."""
    if _needs_lengths(model):
        for sentence in filter(None, reading.sentences.split(BREAK)):
            code_number(encoder, len(sentence) - 1)


def decode_lengths(decoder: Decoder, model: Model, count: int) -> set[int]:
    """The positions of the tokens that end a sentence without a marker."""
    lasts, position = set(), -1
    while _needs_lengths(model) and position < count - 1:
        position += code_number(decoder, 0) + 1
        lasts.add(position)
    return lasts


def _needs_lengths(model: Model) -> bool:
    return model.settings.sentences != "none" and not model.settings.ends


def decode_tokens(decoder: Decoder, model: Model, count: int, lasts: set[int]) -> Work[str]:
    """The sentences as symbols, without markers, and with a BREAK after each."""
    vocabulary, settings = model.vocabulary, model.settings
    context = opening = model.recent(vocabulary.start * settings.starts)
    symbols, ends, outcomes = [], 0, vocabulary.outcomes
    for part, progress in batches("Decompressing", count, 500):
        yield progress
        for position in range(part.start, part.stop):
            symbol = decode_symbol(decoder, cumulative(model.chain[context], outcomes), outcomes)
            context = model.recent(context + symbol)
            if symbol == vocabulary.end:
                ends += 1
            else:
                symbols.append(symbol)
            if 0 < ends == settings.ends or position in lasts:
                symbols.append(BREAK)
                context, ends = opening, 0
    return "".join(symbols)


def encode_spellings(encoder: Encoder, speller: Speller, words: list[str]) -> Work[None]:
    letters = 0
    for i, word in enumerate(words):
        for gram in grams(word):
            if (letters := letters + 1) % 500 == 0:
                yield Progress("Spelling unknown words", i / len(words))
            encode_symbol(
                encoder, cumulative(speller.chain[gram[:-1]], OUTCOMES), OUTCOMES, gram[-1]
            )


def decode_spellings(decoder: Decoder, speller: Speller, count: int) -> Work[list[str]]:
    def next_symbol(context: str) -> str:
        return decode_symbol(decoder, cumulative(speller.chain[context], OUTCOMES), OUTCOMES)

    words = []
    if count:
        yield from speller.count()
    for i in range(count):
        if i % 100 == 0:
            yield Progress("Spelling unknown words", i / count)
        words.append((yield from read_word(next_symbol, 4 * MAX_SIZE)))
    return words
