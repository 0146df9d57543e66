"""What a model expects next."""

from dataclasses import dataclass
from heapq import nlargest
from itertools import islice
from math import fsum, log2, nan
from operator import mul

from zerofreq.drawn import Drawn
from zerofreq.figures import as_short
from zerofreq.models.markov import MarkovState
from zerofreq.models.model import Model, State
from zerofreq.text.vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class Candidate:
    """`kind` is word, or the marker: unknown, end or start."""

    text: str
    kind: str
    probability: float


@dataclass(frozen=True)
class Prediction(Drawn):
    """`distribution` covers V, likeliest first. `sum` includes the unknown word even outside V.

    `entropy` is the cost in bits that the model expects of the next token.
    """

    context: tuple[str, ...]
    distribution: list[Candidate]
    sum: float
    entropy: float
    notes: tuple[str, ...]


def entropy(probabilities: list[float]) -> float:
    """The sum of -P log2 P, which is undefined where all is 0/0."""
    possible = list(filter(None, probabilities))
    return 0.0 - fsum(map(mul, possible, map(log2, possible))) if possible else nan


def row_key(state: State) -> object:
    """States with equal keys have one distribution, so that work on it need not be repeated."""
    return state.row if isinstance(state, MarkovState) else object()


def likeliest(probabilities: list[float], count: int) -> list[str]:
    """The symbols of a distribution's largest entries. Of equals, the earlier comes first."""
    ranked = nlargest(count, range(len(probabilities)), probabilities.__getitem__)
    return [chr(i + 1) for i in ranked]


def candidates(
    vocabulary: Vocabulary, probabilities: list[float], top: int | None
) -> list[Candidate]:
    """The likeliest words of V in a distribution."""
    outside = vocabulary.settings.unknown == "outside"
    ranked = likeliest(probabilities, vocabulary.outcomes if top is None else top + 1)
    symbols = (symbol for symbol in ranked if not (outside and symbol == vocabulary.unknown))
    return [
        Candidate(
            vocabulary.written(symbol), vocabulary.kind(symbol), probabilities[ord(symbol) - 1]
        )
        for symbol in islice(symbols, top)
    ]


def predict(model: Model, state: State, top: int | None = None) -> Prediction:
    probabilities, settings = state.probabilities(), model.settings
    mass, notes = fsum(probabilities), list(model.notes)
    if not mass:
        notes.append("The context has no counts: every probability is 0/0.")
    elif abs(mass - 1) > (1e-4 if settings.source == "arpa" else 1e-9):  # its figures are rounded
        with_unknown = "With the unknown word, these" if settings.unknown == "outside" else "These"
        notes.append(f"{with_unknown} sum to {as_short(mass)}, not 1.")
    listed = candidates(state.vocabulary, probabilities, top)
    return Prediction(state.named_context(), listed, mass, entropy(probabilities), tuple(notes))
