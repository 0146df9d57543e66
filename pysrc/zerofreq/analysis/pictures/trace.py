"""The arithmetic coder's first steps through a text's tokens, as data to draw."""

from dataclasses import dataclass
from decimal import Context, Decimal
from itertools import islice
from math import inf

from zerofreq.analysis.situations import Situation, situations
from zerofreq.coding.arithmetic import WINDOW, Decoder, Encoder
from zerofreq.coding.symbols import bound, whole
from zerofreq.coding.trained import waste
from zerofreq.coding.training import AnyModel
from zerofreq.models.cumulative import cumulative, distribution, likeliest, total
from zerofreq.text.reading import Reading
from zerofreq.text.tokens import shown
from zerofreq.work import Progress, Work

MOST_STEPS, MOST_SLICES = 24, 12


@dataclass(frozen=True)
class Slice:
    """A word's part of the present interval, which runs from 0 to 1."""

    text: str
    kind: str
    low: float
    high: float


@dataclass
class Narrowing:
    """`interval` is what is left of [0, 1) afterwards, and `settled` the bits that its ends share.

    `target` is where the decoder finds the coded number within the interval before.
    """

    chosen: Slice
    others: list[Slice]
    bits: float
    interval: tuple[str, str]
    settled: str
    target: float | None = None


@dataclass(frozen=True)
class Trace:
    """`code` is the number that is sent, in binary. A zero ends the steps, and there is no code."""

    steps: list[Narrowing]
    code: str | None
    count: int


def trace(model: AnyModel, reading: Reading) -> Work[Trace]:
    steps: list[Narrowing] = []
    encoder, slices = Encoder(), []
    for at in islice(situations(model, reading), MOST_STEPS):
        yield Progress("Following the coder", len(steps) / MOST_STEPS)
        outcomes, number, bits = (
            at.model.vocabulary.outcomes,
            ord(at.symbol),
            at.row.bits(at.symbol),
        )
        if mass := total(at.row, outcomes):
            waste(at.model, mass)
        if bits < inf:
            below = cumulative(at.row, outcomes)
            slices.append((bound(below, number), bound(below, number + 1), whole(outcomes)))
            encoder.narrow(*slices[-1])
        steps.append(Narrowing(*_slices(at), bits, *_interval(encoder)))
        if bits == inf:
            return Trace(steps, None, len(reading.tokens))
    data = encoder.finish()
    decoder = Decoder(data)
    for step, (low, high, parts) in zip(steps, slices, strict=True):
        step.target = decoder.target(parts) / parts
        decoder.narrow(low, high, parts)
    return Trace(steps, "".join(f"{byte:08b}" for byte in data), len(reading.tokens))


def _slices(at: Situation) -> tuple[Slice, list[Slice]]:
    vocabulary = at.model.vocabulary
    below = cumulative(at.row, vocabulary.outcomes)
    chances = distribution(at.row, vocabulary.outcomes)

    def part(symbol: str, text: str) -> Slice:
        low = below(ord(symbol))
        return Slice(text, vocabulary.kind(symbol), low, low + chances[ord(symbol) - 1])

    widest = (symbol for symbol in likeliest(chances, MOST_SLICES) if chances[ord(symbol) - 1])
    others = [part(symbol, vocabulary.written(symbol)) for symbol in widest if symbol != at.symbol]
    return part(at.symbol, shown(at.token, at.model.settings)), others


def _interval(encoder: Encoder) -> tuple[tuple[str, str], str]:
    digits = 8 * len(encoder.written) + WINDOW
    low = (int.from_bytes(encoder.written) << WINDOW) + encoder.offset
    unsettled = (low ^ (low + encoder.width - 1)).bit_length()
    settled = f"{low:0{digits}b}"[: digits - unsettled]
    places = int(encoder.bits * 0.30103) + 4
    ends = (
        Context(prec=places + 2).divide(Decimal(end), 1 << digits)
        for end in (low, low + encoder.width)
    )
    first, last = (f"{end:.{places}f}" for end in ends)
    return (first, last), settled
