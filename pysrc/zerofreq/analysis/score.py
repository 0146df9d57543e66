"""What each token of a text costs, and the totals."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from math import fsum, nan
from typing import TYPE_CHECKING

from zerofreq.coding.symbols import TOLERANCE
from zerofreq.drawn import Drawn
from zerofreq.figures import as_short, counted, quoted
from zerofreq.models.costs import UNDEFINED, Costs, perplexity
from zerofreq.models.model import Model
from zerofreq.models.zeros import zero_at
from zerofreq.text.markers import marker_notes
from zerofreq.text.reading import Reading
from zerofreq.text.tokens import shown
from zerofreq.work import Work

if TYPE_CHECKING:
    from zerofreq.analysis import parts

OVERLAP = (
    "{} is also in the training text. Testing on training data flatters every model, and those "
    "that smooth least the most."
)


@dataclass(frozen=True, slots=True)
class Token:
    """`kind` is word, unknown or end. `zero` is the cause, where the probability is 0.

    `sentence` counts from 1. `start` and `end` are in the characters of the text that was given.
    """

    text: str
    kind: str
    probability: float
    bits: float
    spelling_bits: float
    zero: str | None
    sentence: int
    start: int
    end: int


@dataclass(frozen=True)
class Score(Drawn):
    """`bits` is the sum of -log2 P. Of the rates, only `bits_per_char` includes the spelling.

    `bits_per_token` is the cross-entropy. The text's `probability` falls to 0 past 1,074 bits.
    The totals are `undefined`, and not truly infinite, if 0/0 is all that is wrong with the text.
    """

    count: int
    bits: float
    bits_per_token: float
    perplexity: float
    perplexity_known: float
    probability: float
    spelling_bits: float
    characters: int
    bits_per_char: float
    unknown: int
    zeros: int
    undefined: bool
    vocabulary_size: int
    notes: tuple[str, ...]
    costs: Costs = field(repr=False, compare=False)

    @cached_property
    def tokens(self) -> list[Token]:
        return [self.token(position) for position in range(self.count)]

    @cached_property
    def sentences(self) -> "list[parts.Sentence]":
        from zerofreq.analysis import parts

        return parts.sentences(self.costs)

    @cached_property
    def words(self) -> "list[parts.Word]":
        from zerofreq.analysis import parts

        return parts.words(self.costs)

    @cached_property
    def _sentence_ends(self) -> list[int]:
        return list(accumulate(self.costs.reading.lengths))

    @property
    def zero_positions(self) -> list[int]:
        return list(self.costs.zeros)

    def token(self, position: int) -> Token:
        costs, reading = self.costs, self.costs.reading
        kind = "word" if reading.written[position] else "end"
        return Token(
            shown(reading.tokens[position], reading.settings),
            "unknown" if position in costs.spelling else kind,
            costs.probabilities[position],
            costs.bits[position],
            costs.spelling.get(position, 0.0),
            costs.zeros.get(position),
            bisect(self._sentence_ends, position) + 1,
            *reading.spans[position],
        )


def score_text(model: Model, text: str) -> Work[Score]:
    return (yield from score(model, (yield from model.read(text))))


def score(model: Model, reading: Reading) -> Work[Score]:
    costs = yield from model.costs(reading)
    notes = [*model.notes, *(yield from _sum_notes(model, reading)), *_text_notes(model, costs)]
    count, characters = len(costs.bits), reading.tokenized.characters
    bits, spelling_bits = fsum(costs.bits), fsum([*costs.spelling.values(), *costs.dropped])
    known = costs.bits.copy()
    for position in costs.spelling:
        known[position] = 0.0
    return Score(
        count=count,
        bits=bits,
        bits_per_token=bits / count if count else nan,
        perplexity=perplexity(bits, count),
        perplexity_known=perplexity(fsum(known), count - len(costs.spelling)),
        probability=2**-bits,
        spelling_bits=spelling_bits,
        characters=characters,
        bits_per_char=(bits + spelling_bits) / characters if characters else nan,
        unknown=len(costs.spelling) + len(costs.dropped),
        zeros=len(costs.zeros),
        undefined=set(costs.zeros.values()) == {UNDEFINED},
        vocabulary_size=costs.vocabulary_size,
        notes=tuple(notes),
        costs=costs,
    )


def _text_notes(model: Model, costs: Costs) -> Iterator[str]:
    reading = costs.reading
    if model.corpus and (share := model.corpus.overlap(reading.sentences)) >= 0.5:
        yield OVERLAP.format("The text" if share == 1 else "Much of the text")
    if model.settings.source == "arpa" and "<unk>" in reading.unknown.values():
        yield "The text has a literal <unk>, which was scored as an unknown word."
    if model.settings.tabled and costs.zeros:
        yield f"{zero_at(model, reading, min(costs.zeros)).reason}."
    yield from marker_notes(reading.tokenized.given, reading.settings, "The text")
    if not costs.bits:
        yield "The text has no tokens to score, so it has no perplexity."
    if costs.dropped:
        yield f"{counted(len(costs.dropped), 'unknown token')} dropped: only spelling counts."


def _sum_notes(model: Model, reading: Reading) -> Work[list[str]]:
    """Label a model whose probabilities do not sum to 1 in the contexts of this text."""
    settings, facts = model.settings, model.settings.facts
    if settings.proper or settings.source in ("arpa", "probabilities"):
        return []
    if facts.sums == "scores":
        return [
            f"{facts.label} is not a distribution: its scores are not true probabilities or bits."
        ]
    if facts.sums == "at most one" and settings.unknown == "slot":
        less = f"Without exclusion, {facts.label}'s probabilities sum to less than 1."
        return [] if settings.exclusion else [less]
    sums: list[float] = []
    yield from model.measure(reading, "Summing", lambda state, _: state.total(), sums.extend)
    defined = set(sums) - {0.0}  # 0/0 is reported as a zero
    worst = max(defined, key=lambda mass: abs(mass - 1), default=1)
    if abs(worst - 1) <= TOLERANCE:
        return []
    least, most = as_short(min(defined)), as_short(max(defined))
    amount = most if least == most else f"between {least} and {most}"
    context = (yield from model.state_at(reading, sums.index(worst))).written_context()
    where = f"After {quoted(context, from_end=True)}" if context else "With no context"
    return [
        f"This model is not a distribution: its probabilities sum to {amount}, not 1. "
        f"{where}, they sum to {as_short(worst)}."
    ]
