"""Many models on one text."""

from zerofreq.analysis import compare as comparing, conventions, tune as tuning
from zerofreq.coding.training import AnyModel, fixed
from zerofreq.work import Watcher, finish


def compare(
    corpus: str, text: str, *, progress: Watcher | None = None, **settings: object
) -> comparing.Comparison:
    """Score the text under every count method."""
    return finish(comparing.compare(corpus, text, settings), progress)


def tune(
    corpus: str, held_out: str, *, progress: Watcher | None = None, **settings: object
) -> tuning.Tuning:
    """Find the order, k, discount or lambdas that suit a held-out text. Given settings stay."""
    return finish(tuning.tune(corpus, held_out, settings), progress)


def reconcile(
    model: AnyModel, text: str, figure: str | float, *, progress: Watcher | None = None
) -> conventions.Reconciliation:
    """The nearby conventions under which the text's perplexity or total is this figure."""
    return finish(
        conventions.reconcile(fixed(model, "Reconciling"), text, str(figure), {}), progress
    )
