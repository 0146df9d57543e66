"""The smoothing methods: which rule each uses at each order, and over which counts."""

from collections import Counter
from collections.abc import Callable

from zerofreq.models.chain import Chain, Level, Rule, Uniform
from zerofreq.models.counting.counts import Counts
from zerofreq.models.counting.tally import count_of_counts
from zerofreq.models.smoothing.additive import AddK, Dirichlet, MaximumLikelihood
from zerofreq.models.smoothing.backoff import StupidBackoff, katz
from zerofreq.models.smoothing.discounting import AbsoluteDiscounting, ModifiedKneserNey
from zerofreq.models.smoothing.good_turing import good_turing
from zerofreq.models.smoothing.interpolation import JelinekMercer, MixedAddK, WittenBell, trust
from zerofreq.models.smoothing.ppm import ESCAPES, ExcludingMatch, PartialMatch
from zerofreq.settings import CHAINED_METHODS, Settings
from zerofreq.work import Work

ON_CONTINUATIONS = ("kneser-ney", "modified-kneser-ney")
ON_COUNTS_OF_COUNTS = ("good-turing", "katz", "modified-kneser-ney")


def smooth(counts: Counts, settings: Settings, size: int) -> Work[Chain]:
    """The chain that the settings describe, over a vocabulary of this size."""
    tallies = None
    if settings.method in ON_COUNTS_OF_COUNTS:
        continuation = settings.method in ON_CONTINUATIONS
        tallies = yield from count_of_counts(counts, settings.order, continuation)
    levels: list[Level] = [
        (rule, counts.continuations if on_continuations(settings, order) else counts.followers)
        for order, rule in enumerate(rules(settings, size, tallies), 1)
    ]
    return Chain(levels, size, settings.method in CHAINED_METHODS, len(counts))


def rules(settings: Settings, size: int, tallies: list[Counter[int]] | None = None) -> list[Rule]:
    """The rule for each order, from 1 up."""
    chosen = [
        _rule(settings, order, size, tally)
        for order, tally in enumerate(tallies or [Counter()] * settings.order, 1)
    ]
    return (
        chosen
        if settings.background in ("own", "pooled")
        else [_background(settings, size), *chosen[1:]]
    )


def on_continuations(settings: Settings, order: int) -> bool:
    return settings.method in ON_CONTINUATIONS and order < settings.order


def _rule(settings: Settings, order: int, size: int, tally: Counter[int]) -> Rule:
    makers: dict[str, Callable[[], Rule]] = {
        "mle": lambda: MaximumLikelihood(settings.unseen_context == "uniform"),
        "laplace": lambda: AddK(1, size),
        "add-k": lambda: AddK(settings.k, size),
        "dirichlet": lambda: Dirichlet(settings.k, size),
        "interpolation": lambda: _interpolation(settings, order, size),
        "good-turing": lambda: good_turing(tally, order),
        "katz": lambda: katz(tally),
        "stupid-backoff": lambda: StupidBackoff(settings.alpha),
        "absolute": lambda: AbsoluteDiscounting(settings.discount),
        "witten-bell": WittenBell,
        "kneser-ney": lambda: AbsoluteDiscounting(settings.discount),
        "modified-kneser-ney": lambda: ModifiedKneserNey(tally),
        "ppm": lambda: (ExcludingMatch if settings.exclusion else PartialMatch)(
            ESCAPES[settings.escape]
        ),
    }
    return makers[settings.method]()


def _interpolation(settings: Settings, order: int, size: int) -> Rule:
    add_k = settings.estimates == "add-k"
    if order == 1:
        return AddK(settings.k if add_k else 1, size)
    mu = trust(settings.lambdas or [1] * settings.order, order)
    if add_k or settings.unseen_context == "uniform":
        return MixedAddK(mu, settings.k if add_k else 0, size)
    return JelinekMercer(mu)


def _background(settings: Settings, size: int) -> Rule:
    backgrounds = {
        "laplace": AddK(1, size),
        "uniform": Uniform(size),
        "unsmoothed": MaximumLikelihood(unseen_is_uniform=True),
    }
    return backgrounds[settings.background]
