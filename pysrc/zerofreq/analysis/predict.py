"""What a model expects next."""

from dataclasses import dataclass
from itertools import islice
from math import fsum

from zerofreq.figures import as_short
from zerofreq.models.cumulative import distribution, likeliest
from zerofreq.models.model import Model


@dataclass(frozen=True, slots=True)
class Candidate:
    """`kind` is word, or the marker: unknown, end or start."""

    text: str
    kind: str
    probability: float


@dataclass(frozen=True)
class Prediction:
    """`distribution` covers V, likeliest first. `sum` includes the unknown word even outside V."""

    context: tuple[str, ...]
    distribution: list[Candidate]
    sum: float
    notes: tuple[str, ...]


def candidates(model: Model, probabilities: list[float], top: int | None) -> list[Candidate]:
    """The likeliest words of V in a distribution."""
    vocabulary, outside = model.vocabulary, model.settings.unknown == "outside"
    ranked = likeliest(probabilities, vocabulary.outcomes if top is None else top + 1)
    symbols = (symbol for symbol in ranked if not (outside and symbol == vocabulary.unknown))
    return [
        Candidate(
            vocabulary.written(symbol), vocabulary.kind(symbol), probabilities[ord(symbol) - 1]
        )
        for symbol in islice(symbols, top)
    ]


def predict(model: Model, context: str, top: int | None = None) -> Prediction:
    vocabulary, outside = model.vocabulary, model.settings.unknown == "outside"
    probabilities = distribution(model.chain[context], vocabulary.outcomes)
    mass = fsum(probabilities)
    notes = list(model.notes)
    if not mass:
        notes.append("The context never occurs in the training text: every probability is 0/0.")
    elif abs(mass - 1) > (1e-9 if model.corpus else 1e-4):  # an ARPA file's figures are rounded
        with_unknown = "With the unknown word, these" if outside else "These"
        notes.append(f"{with_unknown} sum to {as_short(mass)}, not 1.")
    return Prediction(
        vocabulary.named(context), candidates(model, probabilities, top), mass, tuple(notes)
    )
