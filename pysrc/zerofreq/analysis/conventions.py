"""Why two people get different figures for one text: their conventions differ."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from itertools import combinations, product
from math import e, exp, fsum, inf, isfinite, log
from typing import Any

from zerofreq.errors import ZerofreqError
from zerofreq.figures import counted
from zerofreq.models.corpus import Corpus, read_corpus
from zerofreq.models.costs import token_bits
from zerofreq.models.model import Model
from zerofreq.presets import PRESETS
from zerofreq.settings import Settings
from zerofreq.text.reading import Reading
from zerofreq.work import Work, within

# Each group lists answers to one question, with the settings that give them.
CHOICES: list[dict[str, dict[str, Any]]] = [
    {
        "V has a slot for unknown words": {"unknown": "slot"},
        "V counts only the training words": {"unknown": "outside"},
        "unknown words are dropped": {"unknown": "drop"},
    },
    {
        "a context is counted only where a word follows": {"context_count": "followed"},
        "a context is counted wherever it occurs": {"context_count": "raw"},
    },
    {
        "there are no sentence markers": {"sentences": "none"},
        **{
            name: {
                "sentences": "lines",
                "start_markers": start,
                "end_markers": end,
                "count_start": in_v,
            }
            for name, (start, end, in_v) in {
                "each line has one <s> and one </s>": ("one", "one", False),
                "each line has one <s> and one </s>, both in V": ("one", "one", True),
                "each line has n − 1 of <s> and one </s>": ("full", "one", False),
                "each line has n − 1 of both markers, both in V": ("full", "full", True),
                "each line has <s> but no </s>": ("full", "none", False),
            }.items()
        },
    },
    {
        "punctuation is split off": {"tokens": "words"},
        "only spaces split": {"tokens": "whitespace"},
    },
    {"case matters": {"lowercase": False}, "the text is lowercased": {"lowercase": True}},
]
BASES = {"": 2.0, "natural logarithms": e, "logarithms to base 10": 10.0}
LONGEST_FOR_PAIRS = 100_000  # characters; in a longer corpus, one convention is changed at a time
MOST_MATCHES = 5
Figure = tuple[str, float, tuple[str, ...]]  # a quantity, its value, and the habits behind it


@dataclass(frozen=True)
class Match:
    """The figure is this `quantity`, if one makes these `differences` from the model as it is."""

    quantity: str
    value: float
    differences: tuple[str, ...]
    settings: dict[str, Any]


@dataclass(frozen=True)
class Reconciliation:
    """`matches` has the simplest explanations of the figure, and is empty if none was found."""

    matches: list[Match]
    tried: int
    notes: tuple[str, ...]


def reconcile(
    model: Model, text: str, figure: str, known: dict[Settings, list[Figure]]
) -> Work[Reconciliation]:
    """`known` keeps this text's figures under each variant, for the next figure that is sought."""
    target, tolerance, notes = _read_figure(figure)
    corpus = model.trained_on("Trying other conventions")
    if model.settings.method == "neural":
        raise ZerofreqError("A network's figures depend on its training. Choose a count method.")
    variants = _variants(model.settings, 2 if len(corpus.text) <= LONGEST_FOR_PAIRS else 1)
    matches: list[Match] = []
    tried, corpora = 0, [copy(corpus)]  # so that the model keeps its own counts
    for i, (settings, named) in enumerate(variants.items()):
        if any(len(match.differences) < len(named) for match in matches):
            continue  # a simpler explanation is known
        if settings not in known:
            work = _figures_under(settings, corpora, text)
            known[settings] = yield from within(work, "Trying other conventions", i, len(variants))
        tried += len(known[settings])
        matches += (
            Match(quantity, value, (*named, *habits), settings.changes(model.settings))
            for quantity, value, habits in known[settings]
            if abs(value - target) <= tolerance
        )
    fewest = min((len(match.differences) for match in matches), default=0)
    simplest = {(m.quantity, m.differences): m for m in matches if len(m.differences) == fewest}
    return Reconciliation(list(simplest.values())[:MOST_MATCHES], tried, notes)


def _read_figure(figure: str) -> tuple[float, float, tuple[str, ...]]:
    """Its size, and how far it may be from the true value by rounding."""
    try:
        number = Decimal(figure.strip().replace("−", "-"))
    except InvalidOperation:
        number = Decimal("nan")
    _, digits, exponent = number.as_tuple()
    if not isinstance(exponent, int) or not 0 < abs(float(number)) < inf:
        raise ZerofreqError(f"{figure!r:.40} is not a figure to look for. Write one like 141.19.")
    size = abs(float(number))
    vague = (
        f"With only {counted(len(digits), 'digit')}, a match may be chance. Give more if you can."
    )
    return size, max(0.501 * 10.0**exponent, size * 1e-9), (vague,) * (len(digits) < 4)


def _variants(base: Settings, most_changes: int) -> dict[Settings, tuple[str, ...]]:
    """Nearby settings, each with the fewest words that name how it differs."""
    now = base.in_force()
    groups = [group for group in CHOICES if not base.contiguous or "only spaces split" not in group]
    variants: dict[Settings, tuple[str, ...]] = {Settings.of(now): ()}
    options: list[tuple[Mapping[str, Any], tuple[str, ...]]] = []
    for count in range(1, most_changes + 1):
        for chosen in combinations(groups, count):
            for names in product(*chosen):
                changes = (group[name].items() for group, name in zip(chosen, names, strict=True))
                options.append((now | {k: v for items in changes for k, v in items}, names))
    own: dict[str, Any] = {
        name: now[name] for name in ("method", "order", "k", "lambdas") if name in now
    }
    for preset in PRESETS:
        options.append(
            ({**own, "preset": preset}, (f"the conventions are those of the preset {preset}",))
        )
    for given, names in options:
        variants.setdefault(Settings.of(Settings.of(given).in_force()), names)
    return variants


def _figures_under(settings: Settings, corpora: list[Corpus], text: str) -> Work[list[Figure]]:
    """`corpora` holds the model's own corpus, and the last other reading of it."""
    try:
        if not corpora[0].suits(settings) and not corpora[-1].suits(settings):
            corpora[1:] = [(yield from read_corpus(corpora[0].text, settings))]
        model = yield from next(c for c in corpora if c.suits(settings)).model(settings)
    except ZerofreqError:  # such as a minimum count that leaves no words
        return []
    reading = yield from model.read(text)
    return list(
        _figures(reading, (yield from token_bits(model.chain, reading.blocks(), "Scoring")))
    )


def _figures(reading: Reading, costs: list[float]) -> Iterator[Figure]:
    """Every figure that might be reported for these costs, with the habits that lead to it."""
    for scored, bits, divisors in _sums(reading, costs):
        if not isfinite(bits) or not bits:
            continue
        yield "probability of the text", 2**-bits, scored
        for base, radix in BASES.items():
            logs, habits = bits * log(2, radix), (*scored, *[base] * bool(base))
            yield "total", logs, habits
            for divided, count in divisors.items():
                named = (*habits, *[divided] * bool(divided))
                yield "cost per token", logs / count, named
                if logs / count < 700 and radix == 2:
                    yield "perplexity", 2 ** (logs / count), named
                    yield "perplexity", exp(logs / count), (*named, "e is raised to a cost in bits")
                elif logs / count < 700:
                    yield "perplexity", 2 ** (logs / count), (*named, "2 is raised to that cost")


def _sums(
    reading: Reading, costs: list[float]
) -> Iterator[tuple[tuple[str, ...], float, dict[str, int]]]:
    count, unknown = len(costs), reading.unknown
    settings, words = reading.settings, sum(map(bool, reading.written))
    starts = reading.stream.count(reading.vocabulary.start)
    others = {"the divisor leaves out </s>": words, "the divisor counts <s> too": count + starts}
    divisors = {"": count} | {name: n for name, n in others.items() if 0 < n != count}
    yield (), fsum(costs), divisors
    if not settings.starts and 0 < (skipped := settings.order - 1) < count:
        divisors = {"": count - skipped, "the divisor counts every token": count}
        yield ("only whole n-grams are scored",), fsum(costs[skipped:]), divisors
    if 0 < len(unknown) < count:
        known = fsum(bits for i, bits in enumerate(costs) if i not in unknown)
        yield ("unknown words are not scored",), known, {"": count - len(unknown)}
