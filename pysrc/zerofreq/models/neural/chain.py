"""The network as a chain of rows, so that nothing which uses a model need know that it is one.

The softmax has an output for each of the commonest words. If there are others, they share the last
output: that is the weight which passes down, to a row that divides it by frequency.
"""

from array import array
from collections.abc import Iterator
from random import Random

from zerofreq.errors import ZerofreqError
from zerofreq.models.chain import Chain, Row
from zerofreq.models.counting.counts import Counts
from zerofreq.models.listed import AsListed, Listed
from zerofreq.models.neural.network import Network, softmax
from zerofreq.models.neural.training import MOST_STEPS, Example, Examples, Trained, train
from zerofreq.text.tokens import BREAK
from zerofreq.text.vocabulary import Vocabulary
from zerofreq.work import Work

ROWS_KEPT = 600_000  # counted in probabilities
SHORTEST_TO_HOLD_OUT = 500


class Softmax(AsListed):
    share_formula = ("softmax", "")
    weight_formula = ("rest", "")

    def terms(self, count: float, seen: object) -> dict[str, float]:
        return {"softmax": count, "rest": getattr(seen, "backoff", 0.0)}


class ByFrequency(AsListed):
    share_formula = ("frequency", "")

    def terms(self, count: float, seen: object) -> dict[str, float]:
        return {"frequency": count}


class NeuralChain(Chain):
    trained: Trained

    def __init__(self, counts: Counts, vocabulary: Vocabulary) -> None:
        settings, seen = vocabulary.settings, counts.followers("").counts
        super().__init__(
            [(Softmax(), counts.followers)] * settings.order, vocabulary.size, False, 0
        )
        self.limit = ROWS_KEPT // settings.outputs
        self.counts = counts
        plus_one = {chr(i): seen.get(chr(i), 0) + 1 for i in range(1, vocabulary.outcomes + 1)}
        ranked = sorted(plus_one, key=plus_one.__getitem__, reverse=True)
        cut = len(ranked) if len(ranked) <= settings.outputs else settings.outputs - 1
        self.words, rare = ranked[:cut], ranked[cut:]
        rest, total = sum(plus_one[word] for word in rare), sum(plus_one.values())
        self.frequencies = [plus_one[word] / total for word in self.words] + [rest / total] * bool(
            rare
        )
        self.rare = ByFrequency().row(
            Listed({word: plus_one[word] / rest for word in rare}, 0), self.end
        )
        self.indices = {word: index for index, word in enumerate(self.words)}
        if vocabulary.start not in plus_one:
            self.indices[vocabulary.start] = len(self.frequencies)

    def context(self, symbols: str) -> list[int]:
        return [self.indices.get(symbol, len(self.words)) for symbol in reversed(symbols)]

    def __missing__(self, context: str) -> Row:
        chances = softmax(self.trained.network.scores(self.context(context)))
        rest = chances[-1] if len(chances) > len(self.words) else 0.0
        listed = Listed(dict(zip(self.words, chances, strict=False)), rest)
        return self.keep(context, Softmax().row(listed, self.rare))

    def examples(self) -> Examples:
        stream, reach, given = (
            self.counts.stream,
            len(self.levels) - 1,
            self.counts.index.unpredicted,
        )
        places = array("i", (i for i, symbol in enumerate(stream) if symbol not in given))
        if not places:
            raise ZerofreqError("No training word is left to learn from. Lower min-count.")

        def at(position: int) -> Example:
            i = places[position]
            word, *context = self.context(stream[i - reach : i + 1].rpartition(BREAK)[2])
            return context, word

        held_out = min(len(places) // 10, 5000) if len(places) >= SHORTEST_TO_HOLD_OUT else 0
        return Examples(at, len(places), held_out)


def train_network(counts: Counts, vocabulary: Vocabulary) -> Work[tuple[NeuralChain, list[str]]]:
    """The chain, and notes on what limited it."""
    settings, chain = vocabulary.settings, NeuralChain(counts, vocabulary)
    random, examples = Random(settings.seed), chain.examples()
    network = Network.untrained(chain.frequencies, settings.order - 1, settings.dimensions, random)
    chain.trained = yield from train(network, examples, chain.frequencies, settings.steps, random)
    return chain, list(_notes(chain, examples, vocabulary.outcomes))


def _notes(chain: NeuralChain, examples: Examples, outcomes: int) -> Iterator[str]:
    steps, usable = chain.trained.steps, examples.size - examples.held_out
    if len(chain.words) < outcomes:
        yield (
            f"The softmax covers the {len(chain.words):,} commonest tokens, and the other "
            f"{outcomes - len(chain.words):,} share one output. Raise outputs to cover more."
        )
    if steps < usable:
        yield f"Training took {steps:,} steps of one token, so it saw only part of the {usable:,}."
    elif steps == MOST_STEPS:
        yield f"Training was still gaining at its limit of {steps:,} steps. Set steps to go on."
    if not examples.held_out:
        yield "The training text is too short to hold any out, so training could not stop early."
