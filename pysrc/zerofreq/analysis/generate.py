"""Text drawn at random from a model's whole distribution, unseen continuations included."""

from bisect import bisect_right
from dataclasses import dataclass
from random import Random

from zerofreq.models.chain import Row
from zerofreq.models.cumulative import cumulative, distribution
from zerofreq.models.model import Model
from zerofreq.settings import SCHEMA
from zerofreq.values import Number
from zerofreq.work import Progress, Work

LENGTH = Number(1, 1_000_000, whole=True)
TEMPERATURE = Number(0, 100)
LEAST_FOR_REJECTION, TRIES = 0.4, 100  # beyond these, a pass over the vocabulary is the quicker


@dataclass(frozen=True)
class Sample:
    """`tokens` has the end markers too, which `text` shows as line ends."""

    text: str
    tokens: tuple[str, ...]
    seed: int
    notes: tuple[str, ...]


def generate(
    model: Model, length: int, seed: int | None, temperature: float, context: str
) -> Work[Sample]:
    length = LENGTH.check("length", length)
    temperature = TEMPERATURE.check("temperature", temperature)
    chosen: int = fresh_seed() if seed is None else SCHEMA["seed"].kind.check("seed", seed)
    random, vocabulary, notes = Random(chosen), model.vocabulary, list(model.notes)
    symbols = []
    for i in range(length):
        yield Progress("Generating", i / length)
        symbol = _draw(model, model.chain[context], temperature, random)
        if symbol is None:
            notes.append("The text stops early, at a context that nothing ever followed (0/0).")
            break
        symbols.append(symbol)
        context = model.context("") if symbol == vocabulary.end else model.recent(context + symbol)
    drawn = "".join(symbols)
    lines = map(vocabulary.written, drawn.split(vocabulary.end))
    return Sample("\n".join(lines), vocabulary.named(drawn), chosen, tuple(notes))


def fresh_seed() -> int:
    return Random().randrange(10**6)


def _draw(model: Model, row: Row, temperature: float, random: Random) -> str | None:
    """A symbol, with a chance in proportion to P ** (1 / temperature)."""
    vocabulary = model.vocabulary
    outcomes = min(vocabulary.outcomes, ord(vocabulary.start) - 1)  # <s> never comes mid-sentence
    numbers = range(1, outcomes + 1)
    if LEAST_FOR_REJECTION <= temperature <= 1:
        # Drawn by P, and kept with a chance of P ** (1 / temperature - 1), a word has its due.
        below = cumulative(row, vocabulary.outcomes)
        mass = below(outcomes + 1)
        for _ in range(TRIES if mass else 0):
            symbol = chr(bisect_right(numbers, random.random() * mass, key=below))
            if random.random() < row.probability(symbol) ** (1 / temperature - 1):
                return symbol
    probabilities = distribution(row, vocabulary.outcomes)[:outcomes]
    if not (best := max(probabilities)):
        return None
    if temperature:
        weights = [(p / best) ** (1 / temperature) for p in probabilities]
    else:
        weights = [float(p == best) for p in probabilities]
    return chr(random.choices(numbers, weights)[0])
