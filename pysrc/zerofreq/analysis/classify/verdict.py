"""Which class a document belongs to, and what each of its words had to say."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, starmap
from math import fsum, inf, log2, nan
from operator import add

from zerofreq.analysis.classify.classifier import Classifier
from zerofreq.analysis.classify.evidence import Evidence, added_up, by_token, spelled, word_spans
from zerofreq.drawn import Drawn
from zerofreq.models.zeros import Zero, zero_at
from zerofreq.text.reading import Reading
from zerofreq.text.vocabulary import END
from zerofreq.work import Work, batches


@dataclass(frozen=True)
class Verdict(Drawn):
    """`bits` includes the prior. A class is ruled out by its first zero.

    If all are, there is no `label`, and each posterior is 0/0, which is NaN.
    """

    label: str | None
    posteriors: dict[str, float]
    bits: dict[str, float]
    ruled_out: dict[str, Zero]
    count: int
    unknown: int
    notes: tuple[str, ...]
    classifier: Classifier = field(repr=False, compare=False)
    reading: Reading = field(repr=False, compare=False)
    costs: dict[str, tuple[float, ...]] = field(repr=False, compare=False)

    @cached_property
    def tokens(self) -> list[Evidence]:
        return list(by_token(self.classifier.models, self.reading, self.costs))

    @cached_property
    def words(self) -> list[Evidence]:
        return [word for _, word in self.by_word()]

    def by_word(self) -> Iterator[tuple[slice, Evidence]]:
        """Which tokens each word has, and their evidence added up."""
        tokens = by_token(self.classifier.models, self.reading, self.costs)
        for span in word_spans(self.reading):
            text = spelled(self.reading, span)[0] or END
            yield span, added_up(text, list(islice(tokens, span.stop - span.start)))


def classify(classifier: Classifier, text: str) -> Work[Verdict]:
    models = classifier.models
    reading = yield from next(iter(models.values())).read(text)
    grams, costs = starmap(add, reading.events()), list[tuple[float, ...]]()
    for part, progress in batches("Classifying", len(reading.symbols), 5000 // len(models)):
        yield progress
        costs += map(classifier.costs.__getitem__, islice(grams, part.stop - part.start))
    if blank := reading.says_nothing(reading.tokenized.stream):
        by_class = dict.fromkeys(models, (0.0,) * len(costs))
    else:
        by_class = dict(zip(models, zip(*costs, strict=True), strict=True))
    bits = with_priors(classifier, map(fsum, by_class.values()))
    best, posteriors = decide(bits)
    notes = []
    if best is None:
        notes.append(
            "A zero rules out every class, so the posterior is 0/0 and there is no answer. "
            "Choose a method that smooths."
        )
    elif blank:
        notes.append("No class has seen any token of this document, so the answer is the prior.")
    elif sum(chance > posteriors[best] * (1 - 1e-9) for chance in posteriors.values()) > 1:
        notes.append("It is a tie, which goes to the first of the classes.")
    vetoes = {
        label: zero_at(models[label], reading, c.index(inf))
        for label, c in by_class.items()
        if inf in c
    }
    return Verdict(
        label=best,
        posteriors=posteriors,
        bits=bits,
        ruled_out=vetoes,
        count=len(reading.symbols),
        unknown=len(reading.unknown) + len(reading.dropped),
        notes=tuple(notes),
        classifier=classifier,
        reading=reading,
        costs=by_class,
    )


def with_priors(classifier: Classifier, bits: Iterable[float]) -> dict[str, float]:
    priors = classifier.priors
    return {
        label: cost - log2(priors[label]) if priors[label] else inf
        for label, cost in zip(classifier.models, bits, strict=True)
    }


def decide(bits: dict[str, float]) -> tuple[str | None, dict[str, float]]:
    """The class with the fewest bits, and each one's posterior."""
    best = min(bits, key=bits.__getitem__)
    if bits[best] == inf:
        return None, dict.fromkeys(bits, nan)
    odds = {label: 2 ** (bits[best] - cost) for label, cost in bits.items()}
    total = fsum(odds.values())
    return best, {label: chance / total for label, chance in odds.items()}
